import type { Outcome } from "../../events.js";
import {
  countHeard,
  dissentSection,
  type Item,
  isDissent,
  isOpen,
  ledgerSection,
  type Position,
  rulingWord,
  type Standing,
  type Statement,
} from "../../ledger.js";
import { turnId } from "../../procedure.js";
import {
  type Action,
  accounts,
  type Block,
  headlineOf,
  incidents,
  labelOf,
  list,
  type Report,
  type Section,
  section,
  text,
} from "../../report.js";
import { HUMAN, type Label, participant } from "../../setup.js";
import { actsOf, type Turn, turnsOf, type View } from "../../state.js";
import { ballotSection, countCast, outvoted, resultOf } from "./ballot.js";
import { readDraft, standsAlone } from "./chair-draft.js";
import { checkActions, evidenceOf, inventionsIn } from "./inventions.js";
import { motionTarget, ranked, roundOutcome, standingOf } from "./standing.js";
import { itemsOf, seatsOf } from "./statements.js";

const UNREVIEWED = "An amendment was accepted after the last review. It takes another pass for any seat to support it.";

/** The minutes are written afresh after anything that changes what they must say. This counts those changes. */
export const editionOf = (view: View): number =>
  actsOf(view, "pass_ordered", "ruled").length +
  turnsOf(view, (turn) => turn.seat === HUMAN.key && turn.status === "finished").length;

export function minutesTurn(view: View): Turn | undefined {
  // The public view cannot count private rulings, but any such ruling makes the chair's later minutes private too.
  return view.turns.get(turnId("minutes", editionOf(view), view.setup.chair ?? ""));
}

interface ChairPart {
  recommendation?: string;
  lead: Section[];
  rest: Section[];
  actions: Action[];
}

function chairWords(view: View): { text: string; label: Label; cut?: boolean } | undefined {
  const turn = minutesTurn(view);
  if (turn?.reply) return { text: turn.reply.text, label: turn.label, cut: turn.reply.cut };
  const last = actsOf(view, "released", "pass_ordered", "ruled").findLast(
    (act) => act.label === "public" && (act.type !== "released" || act.as === "minutes"),
  );
  return view.audience === "public" && last?.type === "released" ? last : undefined;
}

function chairPart(view: View, outcome: Outcome): ChairPart {
  const words = chairWords(view);
  if (!words || !view.setup.chair) return { lead: [], rest: [], actions: [] };
  const { label } = words;
  const draft = readDraft(words.text);
  const evidence = evidenceOf(view);
  const actions = checkActions(draft, evidence);
  const by = `${participant(view.setup, view.setup.chair).name}, the chair${words.cut ? " (cut short by a length cap)" : ""}`;
  const rows = actions.map(({ action, owner, quotation }) => [action, owner, quotation ?? ""]);
  const leads = standsAlone(draft.recommendation);
  return {
    recommendation: leads ? draft.recommendation : undefined,
    actions,
    lead: [
      ...section(
        leads ? "Recommendation" : "The chair's recommendation, which does not stand alone",
        draft.recommendation ? [{ type: "quote", by, text: draft.recommendation, label }] : [],
      ),
      ...section("Flagged in the chair's words", list(inventionsIn(draft, evidence, outcome)), { label }),
    ],
    rest: [
      ...section("Agreement, as the chair sees it", list(draft.agreement), { label }),
      ...section("Open questions", list(draft.questions), { label }),
      ...section("Actions", rows.length > 0 ? [{ type: "table", head: ["Action", "Owner", "Quotation"], rows }] : [], {
        label,
      }),
    ],
  };
}

function quoteStatement(
  view: View,
  { letter, seat, text: words, label, supporters, ownSupport, turn }: Statement,
): Block {
  const name = (key: string): string => participant(view.setup, key).name;
  const backers =
    [supporters.map(name).join(", "), ownSupport && "its author"].filter(Boolean).join(", and by ") || "no seat";
  const cut = view.turns.get(turn)?.reply?.cut ? ", cut short by a length cap" : "";
  const support = view.setup.form === "motion" && backers === "no seat" ? "" : `. Supported by ${backers}`;
  return { type: "quote", by: `Statement ${letter}, by ${name(seat)}${cut}${support}`, text: words, label };
}

/** What leads when the chair's words do not: the ballot's result, the motion, or the best-supported statement. */
function decree(
  view: View,
  standing: Standing,
  outcome: Outcome,
): { answer: string; target?: string; shown?: Statement; sections: Section[] } {
  const { best, level } = ranked(standing.statements);
  const motion = standing.versions.at(-1);
  const target = motionTarget(standing.versions.length);
  const backers = standing.ledger.filter(({ supports }) => supports.includes(target)).map(({ name }) => name);
  const hasSupport = best !== undefined && (best.supporters.length > 0 || best.ownSupport);
  const tie =
    level.length > 0 && hasSupport ? [text(`It is level with ${level.map(({ letter }) => letter).join(", ")}.`)] : [];
  const title = hasSupport ? "Best-supported statement" : "First statement (none has any support)";
  const statement =
    best && (hasSupport || view.setup.form === "question") ? section(title, [quoteStatement(view, best), ...tie]) : [];
  const shown = statement.length > 0 ? best : undefined;

  if (motion !== undefined) {
    const by = `Version ${standing.versions.length}. Supported by ${backers.join(", ") || "no seat"}`;
    const onStatement = outcome === "CONSENSUS" && backers.length === 0 && best;
    const why = onStatement
      ? [text(`The consensus is on statement ${best.letter}. It is no vote for the motion.`)]
      : [];
    const wording = section("The motion", [{ type: "quote", by, text: motion, label: "public" }, ...why], {
      label: labelOf(standing.ledger),
    });
    if (onStatement) return { answer: best.text, target: best.letter, shown, sections: [...statement, ...wording] };
    const answer = `${motion}\n\nSeats that support this wording: ${backers.length}.`;
    return { answer, target, shown, sections: [...wording, ...statement] };
  }
  if (standing.ballots) {
    const answer = resultOf(view.setup, standing.ballots.second ?? standing.ballots.first);
    return { answer, target: best?.letter, shown, sections: [...ballotSection(view, standing.ballots), ...statement] };
  }
  if (!best)
    return { answer: "No seat gave a statement.", sections: section("No answer", [text("No seat gave a statement.")]) };
  return { answer: best.text, target: best.letter, shown, sections: statement };
}

function rulingsSection(view: View, items: readonly Item[]): Section[] {
  const blocks = items.flatMap((item): Block[] => {
    const by = `Item ${item.id}, ${item.kind} by ${participant(view.setup, item.seat).name}: ${rulingWord(item)}`;
    const { note, wording, label = "public" } = item.ruling ?? {};
    return [
      { type: "quote", by, text: item.text, label: labelOf([item, { label }]) },
      ...(wording ? [{ type: "quote" as const, by: "As the operator worded it", text: wording, label }] : []),
      ...(note ? [{ type: "quote" as const, by: "The operator", text: note, label }] : []),
    ];
  });
  const open = items.filter(isOpen).length;
  return section(open > 0 ? `Rulings (${open} unresolved)` : "Rulings", blocks, { folded: true });
}

/** Code assembles the minutes. The chair's words are one checked part of them, and they go out without it. */
export function roundReport(view: View): Report {
  const standing = standingOf(view);
  const items = itemsOf(view);
  const outcome = roundOutcome(view, standing, items);
  const chair = chairPart(view, outcome);
  const { answer, target, shown, sections } = decree(view, standing, outcome);
  const ballot = standing.ballots?.second;
  // Once the seats have voted again, their ballots say which side they are on.
  // And support for a motion is no dissent from a later wording that the seat never saw.
  const takesSides = !ballot && !(standing.amended && view.setup.form === "motion");
  const backsAnother = ({ disposition, supports }: Position): boolean =>
    takesSides && disposition === "SUPPORT" && outcome !== "CONSENSUS" && !supports.includes(target ?? "");
  const dissenters = standing.ledger.filter(
    (position) => isDissent(position) || backsAnother(position) || position.qualified,
  );
  const heard = ballot ? countCast(ballot) : countHeard(standing.ledger);
  const withheld = view.withheld && view.audience === "public" ? " (the chair is WITHHELD)" : "";
  const others = standing.statements.filter((statement) => statement !== shown);
  return {
    outcome,
    headline: headlineOf(outcome, heard, seatsOf(view).length) + withheld,
    answer: view.audience === "operator" ? (chair.recommendation ?? answer) : answer,
    actions: chair.actions,
    sections: [
      ...(chair.recommendation ? [...chair.lead, ...sections] : [...sections, ...chair.lead]),
      ...section("Not yet reviewed", standing.amended && !ballot ? [text(UNREVIEWED)] : []),
      ...dissentSection(view, dissenters, ballot && outvoted(view, ballot)),
      ...incidents(view),
      ...chair.rest,
      ...ledgerSection(view, standing),
      ...rulingsSection(view, items),
      ...section(
        "The other statements",
        others.map((statement) => quoteStatement(view, statement)),
        { folded: true },
      ),
      ...accounts(view),
    ],
  };
}
