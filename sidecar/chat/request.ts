import { Refusal } from "../../base/refusal.js";
import { paragraphs } from "../../base/text.js";
import type { RoundRequest } from "../clerk/request.js";
import type { RoundView } from "../present/view.js";
import type { Depth } from "../protocol/setup.js";
import { offerOf } from "./fetching.js";
import type { Message, Words } from "./message.js";
import { type Opener, readOpener } from "./opener.js";

const PROCEDURES = {
  question: undefined,
  motion: "round",
  ballot: "round",
  parley: "parley",
  mentor: "mentor",
  review: "review",
  prepare: "preparation",
} as const;

/** A question that is reworded at its preflight keeps its files, unless it brings others. */
export const keepsFiles = (message: Words, current: RoundView | undefined): boolean =>
  !message.files?.length &&
  current?.status === "preflight" &&
  current.procedure !== "preparation" &&
  current.files.length > 0;

export function openerOf(message: Words, current: RoundView | undefined): Opener {
  return readOpener(message.text, Boolean(message.files?.length) || keepsFiles(message, current));
}

/** The round that a message asks for. `current` is the round that it follows in its thread. */
export function requestOf(message: Message, current: RoundView | undefined): RoundRequest {
  const opener = openerOf(message, current);
  const { kind, depth, agenda, options, deliverable, budget } = opener;
  if (!agenda && kind !== "review") {
    throw new Refusal(
      "invalid",
      'There is no question in that message. Send it whole, with any line such as "step mode" or any file.',
    );
  }
  if (kind === "ballot" && options.length < 2) {
    throw new Refusal(
      "invalid",
      'A ballot needs two options or more. List them under the question, or end it with "options: A | B".',
    );
  }
  const procedure = message.mentor ? "mentor" : depth ? "round" : kind && PROCEDURES[kind];
  const rewords = keepsFiles(message, current);
  // A cap that was set at a preflight holds for the question that takes its place.
  const cost = current?.status === "preflight" ? current.budget.cost : undefined;
  return {
    agenda,
    procedure,
    depth: message.mentor ? undefined : depth,
    table: message.table,
    motion: kind === "motion",
    options: kind === "ballot" ? options : undefined,
    files: filesOf(message, opener),
    offer: offerOf(message),
    step: opener.step || undefined,
    budget: cost === undefined ? budget : { cost, ...budget },
    deliverable: deliverable === undefined ? undefined : { text: deliverable },
    follows: rewords ? undefined : current?.id,
    from: rewords ? current?.id : undefined,
  };
}

/** The waiting question on its own terms, with the request's words after it. */
export function addedTo(waiting: RoundView, request: RoundRequest): RoundRequest {
  const { procedure, form } = waiting;
  return {
    ...request,
    agenda: paragraphs(waiting.agenda, request.agenda),
    procedure,
    depth: procedure === "round" && form === "question" ? waiting.depth : undefined,
    motion: form === "motion",
    options: form === "ballot" ? waiting.options : undefined,
    step: request.step ?? waiting.step,
    budget: { ...waiting.budget, ...request.budget },
    deliverable: request.deliverable ?? waiting.deliverable,
  };
}

export function atDepth({ id, status, procedure, form, budget, step, offer }: RoundView, depth: Depth): RoundRequest {
  if (status !== "preflight" || procedure !== "round" || form !== "question")
    throw new Refusal("invalid", `Put a question after it, as in "${depth}: Which is faster?".`);
  const offered = offer && { search: offer.search !== undefined, service: offer.search?.service };
  return { from: id, procedure, depth, budget, step, offer: offered, for_everyone: true };
}

/** A name that matches no file is refused, since the file that was meant would otherwise go to every seat. */
function filesOf({ files = [] }: Message, { chairOnly }: Opener): RoundRequest["files"] {
  const same = (one: string, other: string): boolean =>
    one.normalize().toLowerCase() === other.normalize().toLowerCase();
  const stray =
    chairOnly === "all" ? undefined : chairOnly.find((marked) => !files.some(({ name }) => same(name, marked)));
  if (stray || (chairOnly === "all" && files.length === 0)) {
    const attached = files.map(({ name }) => name).join(", ") || "nothing";
    throw new Refusal(
      "invalid",
      `"chair only" marks files attached to the same message, and ${stray ?? "it"} names none. Attached: ${attached}.`,
    );
  }
  return files.map(({ name, text, data, notices }) => {
    if (!data && !text?.trim()) {
      throw new Refusal(
        "invalid",
        `No text could be read from ${name}, so nothing was sent. Attach a text, Word or PDF file that is not a scan.`,
      );
    }
    return {
      name,
      text: text ?? "",
      data: data || undefined,
      notices,
      chair_only: chairOnly === "all" || chairOnly.some((marked) => same(name, marked)),
    };
  });
}
