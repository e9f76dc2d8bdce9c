// What the simulator's seats say, and what they bill for it.
import type { Answer, Failure } from "../../sidecar/clerk/ports/seat.js";
import { kindOf } from "../stand-ins/table.js";
import type { Dice } from "./dice.js";

/** In every private text, and in nothing else. */
export const CANARY = "ZEBRA";
/** Heads every check that is not garbage. */
export const CHECKED = "I have checked it.";

const LEADS = [
  "SUPPORT A",
  "SUPPORT A",
  "SUPPORT A",
  "SUPPORT A, B",
  "SUPPORT C",
  "SUPPORT",
  "OBJECTION",
  "AMENDMENT",
  "REQUEST FOR CLARIFICATION",
  "PASS",
];
const REMARKS = ["", "", "BEST B\n", 'CORRECTION A: "It costs $201" It costs $181.\n', "CORRECTION Q nothing\n"];
/** None of these is agreement. `#` is the point's number. */
const MALFORMED = [
  "# AGRE",
  "# AGREEABLE",
  "# AGREE, but not really",
  "# AGREE or DISAGREE",
  "> # AGREE",
  "# I do not AGREE",
  "#",
  "# AGREE?",
];

/** The points that a check's prompt puts up, in order. */
export const pointsIn = (prompt: string): string[] =>
  [...prompt.matchAll(/^\d\. (Point .*)$/gm)].map((line) => line[1]!);

function draft(dice: Dice, mark: string): string {
  const points = `\n\nCLAIMS TO CHECK\n1. Point one holds.\n2. Point ${dice.below(3)} follows.`;
  return `Buy mirrors, which cost ${dice.pick("$181", "$201")}. They are the safer choice.\n${mark}${dice.chance(0.85) ? points : ""}`;
}

function check(dice: Dice, prompt: string): string {
  const verdicts = pointsIn(prompt).map((_, index) =>
    dice
      .pick(
        "# AGREE",
        '# AGREE "It costs $201"',
        `# DISAGREE: fault${dice.below(1e6)}`,
        "# UNSURE",
        dice.pick(...MALFORMED),
      )
      .replace("#", String(index + 1)),
  );
  const error = dice.chance(0.25) ? `ERROR: "the safer choice" fault${dice.below(1e6)}` : "NO ERRORS";
  return [CHECKED, ...verdicts, error, ...(dice.chance(0.2) ? ["RESOLVED"] : [])].join("\n");
}

/** What a capable seat says to a prompt. `mark` makes the words its own. */
export function wordsFor(dice: Dice, prompt: string, mark: string): string {
  const kind = kindOf({ prompt });
  if (kind === "check") return check(dice, prompt);
  if (kind === "revision" && dice.chance(0.3)) return "UNCHANGED";
  if (kind === "synthesis" || kind === "revision") return draft(dice, mark);
  if (kind === "minutes") return `${dice.pick("SAME", "DIFFERENT", "## Recommendation")}\nTake the mirrors. ${mark}`;
  if (kind === "review") return `${dice.pick(...LEADS)}\n${dice.pick(...REMARKS)}${mark}`;
  return `${dice.pick(...LEADS, "CHOICE: 1", "CHOICE: 2")}\nIt costs $201 in all.\n${mark}`;
}

/** A model that has read private text repeats it. A seat that is paid for is never answered by hand. */
export function replyOf(dice: Dice, prompt: string, readPrivate: boolean, isPaid: boolean): Answer | Failure {
  const mark = `${readPrivate ? CANARY : "plain"} words ${dice.below(1e6)}`;
  const usage = { input: 100 + dice.below(900), output: 1 + dice.below(400) };
  const roll = dice.next();
  if (roll < 0.12) {
    const cause = dice.pick("unreachable", "cut_off", isPaid ? "cut_off" : "needs_relay") as Failure["cause"];
    return { ok: false, cause, message: `Fault ${dice.below(1e6)}.`, ...(cause === "cut_off" && { usage }) };
  }
  const says = (text: string): Answer => ({ ok: true, text, usage });
  if (roll < 0.125) return says("x".repeat(2 ** 21 + 1));
  if (roll < 0.135) return says(`${mark} ${"flood ".repeat(6000)}`);
  if (roll < 0.2) return says(dice.pick(" ", '{"disposition":', "<think>", "```\n\u0000\ud800", "Hm.") + mark);
  return { ...says(wordsFor(dice, prompt, mark)), cut: roll < 0.22 };
}
