// The chat's own short questions and remarks. None of them calls a seat or changes a round.

import { isMarkedPrivate } from "../clerk/private-mark.js";
import { shortLine } from "../present/markup.js";
import { REMOVAL_WARNING } from "../present/removal.js";
import type { RoundView } from "../present/view.js";
import { type Item, isOpen, rulingWord } from "../protocol/ledger.js";
import type { Held } from "./held.js";
import type { Words } from "./message.js";
import { awaitedTurns, type NextStep, nextSteps, step, waitsForRulings } from "./next-steps.js";
import { isQuestion, nameOfItem } from "./open-items.js";
import { type Courtesy, courtesyOf } from "./phrases.js";
import { questionBeside } from "./private-words.js";

export interface Ask {
  /** Plain words. */
  text: string;
  steps: NextStep[];
  held?: Held;
  /** A yes that follows this must not confirm the preflight that was shown before it. */
  withdraws?: boolean;
  /** It is about words for the chair alone, which not every door can take. */
  confides?: boolean;
}

const NEW_QUESTION = { say: "new question", does: "to ask it as a new question" };

export function replyToCourtesy(courtesy: Courtesy, view: RoundView | undefined, held: Held | undefined): Ask {
  const waits = view !== undefined && view.status !== "ended" && view.status !== "closed";
  const steps = waits ? nextSteps(view, []) : [];
  if (courtesy === "no" && held) return { text: "Nothing was done with it.", steps };
  if (courtesy === "no" && view?.status === "preflight") {
    const others = [
      ...step(view.thread.length > 0, "back", "to return to the last answer"),
      ...step(view.files.length > 0, "new topic", "to drop its files"),
      ...step(true, "go", "to send it after all"),
    ];
    return { text: "Nothing was sent. You can reword your question.", steps: others, withdraws: true };
  }
  const [opening, invitation] = {
    greeting: ["Hello.", "Type a question, and several models will answer it and check each other."],
    thanks: ["You are welcome.", ""],
    yes: ["All right.", "Type a question when you have one."],
    no: ["All right.", "If the answer is wrong, say what is wrong with it."],
    aside: ["All right.", "Type a question when you have one."],
  }[courtesy];
  const closing = waits ? "This round is still open." : view || courtesy !== "no" ? invitation : "";
  return { text: `${opening} ${closing}`.trim(), steps, withdraws: held !== undefined };
}

/** The words are held, in case they meant more than thanks. */
export function replyToThanks(message: Words, view: RoundView | undefined): Ask {
  const { text, steps } = replyToCourtesy("thanks", view, undefined);
  return {
    text,
    steps: [...steps, ...step(true, NEW_QUESTION.say, "if that was meant for the table")],
    held: { message },
  };
}

/** What the chat had asked still stands, except that a yes no longer answers it. */
export const promiseToWait = (view: RoundView | undefined, { message, answering }: Held = {}): Ask => ({
  text: `Take your time. ${view && view.status !== "running" ? "The table waits for you." : ""}`.trim(),
  steps: view?.status === "preflight" ? step(true, "go", "when you want it sent") : [],
  held: { message, answering, waits: true },
});

export function explainChoices(view: RoundView, held: Held | undefined): Ask {
  const unruled = view.items.filter(({ ruling }) => !ruling);
  const said = [
    "The round has paused for you.",
    unruled.some(isQuestion) && "A model has asked you something: type your answer, or leave it open.",
    unruled.some((item) => !isQuestion(item)) && "A model has proposed a change: you can accept it or reject it.",
    unruled.length > 0 ? "You can also finish without that." : "Nothing more needs your reply, so you can finish.",
  ];
  const steps = [...nextSteps(view, []).filter(({ quiet }) => !quiet), ...step(true, "help", "for everything else")];
  return { text: said.filter(Boolean).join(" "), steps, held: held && { ...held, onYes: undefined } };
}

export const askAboutYes = (message: Words, { agenda }: RoundView): Ask => ({
  text: `You said more than yes, so nothing was sent. Your question is still “${shortLine(agenda, 60)}”.`,
  steps: [
    ...step(true, "go", "to send it as it is"),
    ...step(true, "add it", "to add your words to it"),
    ...step(true, NEW_QUESTION.say, "to ask them in its place"),
  ],
  held: { message },
});

export const askForOldQuestion = ({ agenda, thread }: RoundView): Ask => ({
  text: `Nothing was sent. The question that waits is “${shortLine(agenda, 60)}”. To ask an earlier one, type it again.`,
  steps: step(thread.length > 0, "back", "to return to the last answer"),
  withdraws: true,
});

/** Private words are never put to the table unasked, and a plain yes only keeps them for the chair. */
export function askAboutPrivate(message: Words, mayRemember: boolean): Ask {
  const question = isMarkedPrivate(message.text) && !message.files?.length ? questionBeside(message.text) : undefined;
  const offers = mayRemember && !message.files?.length;
  const said = [
    isMarkedPrivate(message.text) && "You marked that as private, so nothing was sent.",
    offers && !question && "Shall I remember it? Only the chair would read it.",
    message.files?.length && 'To give a file to the chair alone, send it again with "chair only" on a line of its own.',
  ];
  return {
    text: said.filter(Boolean).join(" "),
    steps: [
      ...step(question, "ask without it", "to ask just your question, and show the rest to the chair alone"),
      ...step(offers, "remember it", "to keep it for the chair"),
      ...step(true, "ask everyone", "to put it to every seat instead"),
    ],
    held: { message, onYes: offers && !question ? { type: "remember_it" } : undefined },
    withdraws: true,
  };
}

export const askAboutBudget = (message: Words, line: string): Ask => ({
  text: `I cannot read “${line}” as a limit, so nothing was sent. Write it as "budget $0.50" to cap the cost, or "budget 2000" to cap each seat's tokens.`,
  steps: step(true, "new question", "if it is part of your question, and no limit"),
  held: { message },
  withdraws: true,
});

export const askBeforeRemoving = ({ agenda }: RoundView): Ask => ({
  text: `Remove the round on “${shortLine(agenda, 80)}”? ${REMOVAL_WARNING}`,
  steps: [...step(true, "no", "to keep it"), ...step(true, "yes, remove it", "to erase it")],
  held: { onYes: { type: "remove_confirmed" } },
  withdraws: true,
});

/** A chat's box for an answer is its next message. */
export function askForAnswer(view: RoundView, item: Item, chairOnly: boolean): Ask {
  if (!isOpen(item)) return { text: `Item ${item.id} is already ${rulingWord(item)}.`, steps: nextSteps(view, []) };
  return {
    text: `What is your answer to ${nameOfItem(view, item)}? Type it as your next message. ${chairOnly || item.label === "private" ? "Only the chair" : "Every seat"} will read it.`,
    steps: step(true, `defer ${item.id}`, "to leave it open"),
    held: { answering: { item: item.id, chairOnly } },
  };
}

/** The likely meanings of words at a round that waits. Undefined if it waits for no words. */
export function askWhatWasMeant(message: Words, view: RoundView): Ask | undefined {
  const courtesy = courtesyOf(message.text);
  if (waitsForRulings(view) && (courtesy === "yes" || courtesy === "no")) return askWhichItem(message, view, courtesy);
  const isPrivate = isMarkedPrivate(message.text);
  const meanings = meaningsAt(view, isPrivate);
  if (meanings.length === 0) return undefined;
  const held = { message };
  if (view.status === "interrupted")
    return { text: "Your last question was interrupted.", steps: [...meanings, NEW_QUESTION], held };
  if (isPrivate) return { text: "You marked that as private. What is it for?", steps: meanings, held, confides: true };
  const steps = /[?？]\s*$/.test(message.text) ? [NEW_QUESTION, ...meanings] : [...meanings, NEW_QUESTION];
  return { text: "What should I do with that? Nothing has been sent.", steps, held };
}

function askWhichItem(message: Words, view: RoundView, courtesy: "yes" | "no"): Ask {
  const open = view.items.filter(isOpen);
  const verb = courtesy === "yes" ? "accept" : "reject";
  const changes = open.filter((item) => !isQuestion(item));
  if (changes.length === 0) {
    const [item] = open;
    if (!item) return { text: "Finish now, or have the seats review again?", steps: nextSteps(view, []) };
    return { text: `${nameOfItem(view, item)} is still open. What is your answer?`, steps: nextSteps(view, []) };
  }
  const steps = [
    ...open.slice(0, 3).map((item) => ({
      say: `${isQuestion(item) ? "answer" : verb} ${item.id}`,
      does: `for ${nameOfItem(view, item)}`,
    })),
    ...step(changes.length > 1 && changes.length === open.length, `${verb} all`, "for every one"),
    ...step(view.commands.includes("minutes"), "minutes", "to finish as it is"),
  ];
  return { text: "Which do you mean?", steps, held: open.some(isQuestion) ? { message } : undefined };
}

/** At most four, so that each has a button beside "new question". */
function meaningsAt(view: RoundView, isPrivate: boolean): NextStep[] {
  if (view.status === "interrupted") return step(!isPrivate, "go", "to go on with it");
  const awaited = awaitedTurns(view);
  if (awaited.length > 0) {
    if (isPrivate) return step(true, "tell the chair", "to add it as a remark");
    return awaited.slice(0, 4).map(({ seat }) => ({
      say: awaited.length > 1 ? `say as ${seat}` : "say",
      does: "if it is the turn that is awaited",
    }));
  }
  const inTalk = view.procedure === "parley" && ["gated", "paused", "halted"].includes(view.status);
  if (!waitsForRulings(view)) return step(inTalk && !isPrivate, "tell the seats", "to add it as a remark");
  const open = view.items.filter(isOpen);
  const onItems = [
    ...open.filter(isQuestion).map((item) => ({
      say: `answer ${item.id}`,
      does: `if it answers ${nameOfItem(view, item)}${isPrivate ? ", for the chair alone" : ""}`,
    })),
    ...open
      .filter((item) => !isQuestion(item))
      .flatMap((item) => [
        { say: `accept ${item.id}`, does: `to accept ${nameOfItem(view, item)}` },
        { say: `reject ${item.id}`, does: "to reject it" },
      ]),
  ];
  return [
    ...onItems.slice(0, 3),
    { say: isPrivate ? "tell the chair" : "tell the seats", does: "to add it as a remark" },
    ...step(open.length === 0 && view.commands.includes("minutes"), "minutes", "to finish without it"),
  ];
}
