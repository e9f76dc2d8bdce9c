import { listed } from "../present/labels.js";
import type { RoundView, TurnView } from "../present/view.js";
import { type Item, isOpen } from "../protocol/ledger.js";
import { HUMAN } from "../protocol/setup.js";
import { MORE, underTheCap } from "./cap-steps.js";
import { wordsToAgree } from "./fetching.js";
import { isQuestion, nameOfItem } from "./open-items.js";
import { sleepers } from "./preflight.js";
import { seatSteps } from "./seat-steps.js";

/** Something the person can say next. Words that hold "…" need typing, so they make no button. */
export interface NextStep {
  say: string;
  does: string;
  /** What its button sends in place of `say`. False for an act that one wrong tap must not do. */
  button?: string | false;
  /** A button alone offers it, so that the text stays short. */
  quiet?: boolean;
}

const MOST_BUTTONS = 5;
const MOST_IN_A_SENTENCE = 3;
const ALWAYS_GO = "go, and don't ask again";
const MAKE_IT_QUICK = "make it quick";
const REVISE = "revise the answer instead";
/** A terminal does these with commands of its own, or not at all. */
export const ONLY_IN_A_CHAT = [ALWAYS_GO, MAKE_IT_QUICK, REVISE, "help", "review", "new topic", "remember minutes"];

export const awaitedTurns = (view: RoundView): TurnView[] => view.turns.filter(({ status }) => status === "relayed");

export const waitsForRulings = (view: RoundView): boolean => view.status === "paused" && view.report !== undefined;

export const buttonsOf = (steps: readonly NextStep[]): string[] =>
  steps.flatMap(({ say, button = say }) => (button && !button.includes("…") ? button : [])).slice(0, MOST_BUTTONS);

/** With `invites`, it says that a reply in the reader's own words will do as well. */
export function showSteps(steps: readonly NextStep[], invites = false): string | undefined {
  const lines = steps.filter(({ quiet }) => !quiet).map(({ say, does }) => `\`${say}\` ${does}`);
  const runTogether = lines.length > 1 && lines.slice(0, -1).some((line) => line.includes(","));
  const lead = invites ? "Reply in your own words, or say" : "Say";
  if (lines.length > MOST_IN_A_SENTENCE || runTogether)
    return `${lead}:\n\n${lines.map((line) => `- ${line}`).join("\n")}`;
  return lines.length > 0 ? `${lead} ${listed(lines, "disjunction")}.` : undefined;
}

export const step = (when: unknown, say: string, does: string, more: Partial<NextStep> = {}): NextStep[] =>
  when ? [{ say, does, ...more }] : [];

const QUIET = { quiet: true };

/** `targets` are where this reader may hand the decree off to. */
export const nextSteps = (view: RoundView, targets: readonly string[]): NextStep[] =>
  underTheCap(withSeatSteps(view, targets), view);

function withSeatSteps(view: RoundView, targets: readonly string[]): NextStep[] {
  const steps = stepsAt(view, targets);
  if (view.status === "preflight" || view.status === "closed") return steps;
  const retriesTurn = steps.some(({ say }) => say.startsWith("retry"));
  if (view.status === "ended") return retriesTurn ? steps : [...seatSteps(view), ...steps];
  // What the round waits for comes first.
  return steps.toSpliced(waitsForRulings(view) ? steps.filter(({ quiet }) => !quiet).length : 1, 0, ...seatSteps(view));
}

function stepsAt(view: RoundView, targets: readonly string[]): NextStep[] {
  const can = (command: RoundView["commands"][number]): boolean => view.commands.includes(command);
  switch (view.status) {
    case "preflight":
      return atPreflight(view);
    case "running":
      return [...step(true, "status", "to follow it"), ...step(true, "stop", "to cancel its calls")];
    case "gated":
      return [
        ...step(true, "go", "to send what is shown"),
        ...step(view.procedure === "parley", "say: …", "to interject"),
        ...step(view.procedure === "parley" && can("minutes"), "minutes", "to end the talk"),
        ...step(true, "stop", "to halt"),
      ];
    case "awaiting":
      return awaitedTurns(view).flatMap((turn) => toSpeak(view, turn));
    case "waiting":
      return [...step(true, "status", "to see how it stands"), ...step(true, "go", "to go on without the sleepers")];
    case "paused":
      return waitsForRulings(view) ? toRule(view) : step(true, "go", "to go on");
    case "interrupted":
    case "halted":
      return [
        ...step(can("go"), "go", "to go on with the finished turns"),
        ...(view.used_up ? step(true, `budget ${MORE[view.used_up]} ${view.used_up}`, "to allow that much more") : []),
        ...step(can("minutes"), "minutes", "to end with what has been said"),
        ...step(true, "close", "to end it for good", { button: false }),
      ];
    case "ended":
      return afterTheEnd(view, targets);
    case "closed":
      return [];
  }
}

/** Whether the one attached file is too long for some seat, and could be reviewed instead. */
export const needsReview = ({ files, procedure, upcoming, excerpts }: RoundView): boolean =>
  files.length === 1 &&
  !files[0]?.chair_only &&
  procedure !== "review" &&
  (excerpts || upcoming.some(({ fits }) => !fits));

function atPreflight(view: RoundView): NextStep[] {
  const asleep = sleepers(view).length > 0;
  const isQuestionRound = view.procedure === "round" && view.form === "question";
  const mayBeRemark =
    isQuestionRound && view.thread.length > 0 && view.depth !== "classic" && !/[?？]/.test(view.agenda);
  return [
    ...(view.offer ? step(true, wordsToAgree(view.offer), "to fetch that first") : []),
    ...step(needsReview(view), "review", "to have the file read chapter by chapter"),
    ...step(true, "go", asleep ? "to go on without the sleepers" : view.offer ? "to send it without" : "to send it"),
    ...step(asleep, "wait", "to begin when they wake"),
    ...step(mayBeRemark, REVISE, "to have the last answer mended, without a new round", QUIET),
    ...step(view.unseen_note !== undefined, "release", "to give them the note first"),
    ...step(view.unseen_note !== undefined, "release: …", "to do so in your own wording", QUIET),
    ...step(true, ALWAYS_GO, "to send this thread's follow-ups too", QUIET),
    ...step(isQuestionRound && view.depth === "full", MAKE_IT_QUICK, "to leave out the review and the check", QUIET),
    ...step(view.commands.includes("take_seat"), "take a seat", "to speak and review as well", QUIET),
    ...step(view.thread.length > 0, "new topic", "to start clean", QUIET),
    ...step(true, "help", "for everything else", QUIET),
  ];
}

function toSpeak(view: RoundView, { seat, kind }: TurnView): NextStep[] {
  const say = awaitedTurns(view).length > 1 ? `say as ${seat}` : "say";
  if (seat !== HUMAN.key) return step(true, `${say}: …`, "with the answer pasted in");
  const letters =
    kind === "review" ? view.statements.filter(({ label }) => label === "public").map(({ letter }) => letter) : [];
  return [
    ...step(
      true,
      `${say}: …`,
      kind === "review" ? "beginning with a disposition, such as OBJECTION or AMENDMENT" : `with your ${kind}`,
    ),
    ...step(kind === "review", `${say}: PASS`, "to add nothing"),
    ...step(kind === "review" && view.form === "motion", `${say}: SUPPORT`, "to support the motion"),
    ...letters
      .slice(0, 3)
      .flatMap((letter) => step(view.form !== "motion", `${say}: SUPPORT ${letter}`, "to endorse it")),
    ...step(true, "leave", "to give up your seat"),
  ];
}

/** The rulings to offer on the first change and the first question among these items. */
export function rulingSteps(view: RoundView, items: readonly Item[]): NextStep[] {
  const change = items.find((item) => !isQuestion(item));
  const question = items.find(isQuestion);
  const onChange = change && [
    { say: `accept ${change.id}`, does: `to accept ${nameOfItem(view, change)}` },
    { say: `reject ${change.id}`, does: "to reject it" },
  ];
  const onQuestion = question && {
    say: `answer ${question.id}: …`,
    does: `to answer ${nameOfItem(view, question)}`,
    button: `answer ${question.id}`,
  };
  return [onChange ?? [], onQuestion ?? []].flat();
}

function toRule(view: RoundView): NextStep[] {
  const unruled = view.items.filter(({ ruling }) => !ruling);
  const [first] = unruled;
  const changes = view.items.filter((item) => isOpen(item) && !item.unfounded && !isQuestion(item)).map(({ id }) => id);
  const minutes = step(
    view.commands.includes("minutes"),
    first ? "minutes" : "finish",
    first ? "to finish as it is" : "to get the final answer",
    { button: "minutes" },
  );
  const pass = step(view.commands.includes("pass"), "another pass", "to have the seats review again", {
    quiet: first !== undefined,
  });
  return [
    ...rulingSteps(view, unruled),
    ...step(unruled.length > 1 && changes.length > 1, "accept all", `to accept ${listed(changes)}`, QUIET),
    ...step(unruled.length === 1, `defer ${first?.id}`, "to leave it open", QUIET),
    ...(view.amended && !first && view.depth === "classic" ? [...pass, ...minutes] : [...minutes, ...pass]),
    ...step(
      view.commands.includes("release"),
      "release",
      "to show the chair's latest private text to the other seats",
      {
        button: false,
        quiet: true,
      },
    ),
  ];
}

function afterTheEnd(view: RoundView, targets: readonly string[]): NextStep[] {
  const chairFailed = view.turns.some(({ kind, status }) => kind === "minutes" && status === "failed");
  const retry = step(
    view.commands.includes("retry"),
    chairFailed ? "retry chair" : "retry",
    "to take the failed turn again",
  );
  if (view.procedure === "preparation") {
    const isOut = !view.withheld || view.acts.some(({ type }) => type === "released");
    return [
      ...retry,
      ...step(!isOut && view.commands.includes("release"), "release", "to make the summons public"),
      ...step(!isOut && view.commands.includes("release"), "release summons: …", "to do so in your own wording"),
      ...step(isOut && view.outcome === "PREPARED", "go", "to see the preflight of the meeting"),
    ];
  }
  const wasRevised = [...view.points, ...view.errors].some(({ revised }) => revised);
  const buttons = [
    ...step(wasRevised && view.commands.includes("check"), "check again", "to have the revised answer checked"),
    ...targets.flatMap((target) => step(true, `hand off ${target}`, "to send the answer there")),
    ...(view.procedure === "round" ? rulingSteps(view, view.items.filter(isOpen)) : []),
    ...step(true, "new topic", "to start clean; any other question continues this thread"),
    ...step(view.audience === "operator" && view.memory, "remember minutes", "to keep them in the chair's memory"),
    ...step(
      view.procedure === "round" && view.commands.includes("pass"),
      "another pass",
      "to have the seats review again",
    ),
  ];
  return [
    ...retry,
    ...step(view.commands.includes("minutes"), "minutes", "to have the answer written again"),
    ...step(
      view.procedure === "review" && view.items.length > 0,
      "accept 1, reject 2, correct 3: …",
      "to rule on claims",
    ),
    ...buttons.map((each) => ({ ...each, ...QUIET })),
  ];
}
