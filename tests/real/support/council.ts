// A scripted debate, so that the cockpit's screenshots show something like a real one.
import { knights } from "./cockpit.js";

export const QUESTION = "Should our six-person team split the monolith into services before the spring launch?";

const OPENINGS = [
  "Not before the launch. Draw **module boundaries** inside the monolith now, and let a quarter of real traffic show which of them deserves its own service.",
  "Keep the monolith, but move **billing** out. It has its own release rhythm and audit rules, and it caused three of your last four outages.",
  "Split now. Every month adds coupling, and after the launch there will never be a quiet week to do it in.",
  "Six people cannot be on call for nine services. Spend the time on a faster test suite and one-step rollbacks.",
  "Measure first: profile a week of deploys, and split only where teams really wait for each other.",
];
const REVIEWS = [
  "SUPPORT A\nBoundaries first keeps every option open.",
  "SUPPORT A, B\nThe two fit together: billing is the first boundary.",
  "AMENDMENT\nFix a date. Review the boundaries eight weeks after the launch, or the split will never happen.",
  "SUPPORT A\nIt is the only plan that six people can carry.",
  "SUPPORT B\nThe outages are the best evidence that we have.",
  "OBJECTION\nNone of these prices the cost of a second database.",
  "SUPPORT A\nReversible, and cheap.",
  "SUPPORT D\nRollbacks matter more than architecture.",
  "PASS",
];
const MINUTES = `## Recommendation
Launch on the monolith. Draw module boundaries now, beginning with billing, and review them eight weeks after the launch.

## Agreement
A split before the launch adds more risk than it removes.`;

export function council(keys: readonly string[]) {
  const lines = (index: number) => ({
    opening: OPENINGS[index % OPENINGS.length],
    review: REVIEWS[index % REVIEWS.length],
    minutes: MINUTES,
  });
  return knights(Object.fromEntries(keys.map((key, index) => [key, lines(index)])));
}
