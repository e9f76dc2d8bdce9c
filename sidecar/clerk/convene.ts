import { basename, dirname } from "node:path";
import { LIMITS } from "../../base/limits.js";
import { isRefusal, messageOf, Refusal } from "../../base/refusal.js";
import { paragraphs } from "../../base/text.js";
import type { Table } from "../config/schema.js";
import type { Event } from "../protocol/events.js";
import { procedures } from "../protocol/procedures/all.js";
import { withPackets } from "../protocol/procedures/document-review/plan.js";
import { summonsOf } from "../protocol/procedures/preparation/procedure.js";
import { type Depth, type ProcedureName, RULES, type Setup } from "../protocol/setup.js";
import type { Source } from "../protocol/sources/source.js";
import type { State } from "../protocol/state.js";
import type { Caller } from "./callers.js";
import { within } from "./clock.js";
import type { Ports } from "./ports/ports.js";
import { isMarkedPrivate } from "./private-mark.js";
import { redacted, redactedInTurns } from "./redaction.js";
import type { CheckedRequest } from "./request.js";
import { depthAt, rosterFor, seatFor, tableNameOf, tableOf } from "./seating.js";
import { gather, offerOf, ranked } from "./sources.js";
import { confidencesAfter, type Earlier, filesAfter, searchesFor, threadAfter, threadNotices } from "./thread.js";

const PASSAGES = 6;
const RECALL_MS = 120_000;
const REVIEW_AGENDA = "Find errors of fact, logic and continuity.";

/** Fills the request in from the preparation that wrote its summons, or the round whose question it takes up. */
function inherit(request: CheckedRequest, from: State | undefined): CheckedRequest {
  if (!from) return request;
  const { procedure, agenda, table, form, options } = from.public.setup;
  const summons = procedure === "preparation" ? summonsOf(from.public) : agenda;
  if (summons === undefined) {
    const mend = from.public.withheld
      ? 'A draft written with memory or a chair-only file needs your "release" first'
      : "Let it finish first, or retry it";
    throw new Refusal("conflict", `That preparation has no public summons. ${mend}.`);
  }
  return {
    ...request,
    agenda: procedure === "preparation" ? paragraphs(summons, request.agenda) : request.agenda || summons,
    table: request.table ?? table,
    motion: request.motion ?? form === "motion",
    options: request.options ?? (form === "ballot" ? options : undefined),
  };
}

const hasChair = (procedure: ProcedureName): boolean => procedure === "round" || procedure === "preparation";

function check(request: CheckedRequest, procedure: ProcedureName, caller: Caller): void {
  const withChair = hasChair(procedure);
  const confides = request.files.some((file) => file.chair_only);
  const mistakes: [boolean | undefined, string][] = [
    [!request.agenda && procedure !== "review", "The agenda is empty. Type a question."],
    [request.motion && request.options !== undefined, "An agenda is a motion or a ballot, not both."],
    [!withChair && request.options !== undefined, "Only a round can hold a ballot."],
    [!withChair && confides, `In a ${procedure} every seat reads the same, so no file can be for the chair only.`],
    [procedure !== "round" && request.depth !== undefined, `Only a round has a depth, and this is a ${procedure}.`],
    [procedure !== "round" && request.take_seat, "You can take a seat only in a round."],
    [procedure !== "parley" && request.deliverable !== undefined, "Only a parley has a deliverable."],
  ];
  const mistake = mistakes.find(([made]) => made);
  if (mistake) throw new Refusal("invalid", mistake[1]);
  if (procedure === "mentor" && caller.role === "guest")
    throw new Refusal("forbidden", "The mentor is for administrators only.");
}

/** A motion or a ballot is its own answer. */
function depthOf(request: CheckedRequest, table: Table, procedure: ProcedureName): Depth | undefined {
  if (procedure !== "round") return undefined;
  if (request.motion || request.options) return "classic";
  return request.depth ?? depthAt(table, request.budget);
}

function checkDocument(sources: readonly Source[], problems: readonly string[]): void {
  if (sources.length === 1 && !sources[0]?.image) return;
  throw new Refusal("invalid", problems[0] ?? "A document review takes exactly one file, and no picture. Attach it.");
}

function parleyTerms(
  ports: Ports,
  table: Table,
  request: CheckedRequest,
  keys: string[],
): { terms: Partial<Setup>; notice: string } {
  const { path, ...charter } = ports.texts.charter(table.charter ?? "default");
  const seat = request.deliverable?.seat ?? keys.at(-1) ?? "";
  if (!keys.includes(seat))
    throw new Refusal("invalid", `"${seat}" cannot draft the deliverable. Name one of: ${keys.join(", ")}.`);
  const terms = {
    charter: redacted(ports.redactor, charter).value,
    deliverable: request.deliverable && { text: request.deliverable.text, seat },
    budget: { passes: LIMITS.passes, ...table.budget, ...request.budget },
  };
  const folder = basename(dirname(path)) === "charters" ? ", in your charters folder" : "";
  return { terms, notice: `The charter is ${basename(path)}${folder}. Edit it to change later parleys.` };
}

function privacyNotices({ agenda, deliverable, for_everyone: isKnown }: CheckedRequest, chair?: string): string[] {
  if (isKnown || !isMarkedPrivate(`${agenda}\n${deliverable?.text ?? ""}`)) return [];
  const mend = chair ? " To keep words from the others, put them in a file for the chair only." : "";
  return [`The question is marked as private, yet all of it goes to every seat.${mend}`];
}

/** Memory that is down is no reason not to sit, but memory that could leave the machine is. */
async function recall(ports: Ports, setup: Setup): Promise<Event> {
  const [chair] = setup.seats;
  if (!chair?.local) {
    const mend = "Give it a local model, list its host under trusted_hosts, or set memory: false";
    throw new Refusal(
      "forbidden",
      `The table refuses to sit: its chair, ${chair?.name}, has memory but is not local. ${mend}.`,
    );
  }
  const down = (cause: string): Event => ({
    type: "recalled",
    label: "private",
    passages: [],
    problem: `Memory is down, so the chair goes on without it. ${cause}`,
  });
  const search = async (signal: AbortSignal): Promise<Event> => {
    try {
      await ports.memory.assertLocal();
      const found = await Promise.all(
        searchesFor(setup).map((words) => ports.memory.search(words, { limit: PASSAGES, signal })),
      );
      // The searches take turns, since their scores do not compare.
      const inTurn = Array.from({ length: PASSAGES }, (_, place) => found.flatMap((each) => each[place] ?? [])).flat();
      const hits = [...new Map(inTurn.map((hit) => [`${hit.source}\n${hit.text}`, hit])).values()].slice(0, PASSAGES);
      return { type: "recalled", label: "private", passages: hits.map(({ text, source }) => ({ text, source })) };
    } catch (error) {
      if (isRefusal(error) && error.code === "forbidden")
        throw new Refusal("forbidden", `The table refuses to sit. ${error.message}`);
      return down(messageOf(error));
    }
  };
  return redacted(
    ports.redactor,
    await within(ports.clock, RECALL_MS, search, () => down("It did not answer in time.")),
  ).value;
}

/** The events that open a round. Nobody outside is contacted, and secrets are gone before anything else sees the text. */
export async function openingEvents(
  ports: Ports,
  id: string,
  caller: Caller,
  given: CheckedRequest,
  earlier: Earlier,
): Promise<Event[]> {
  // A file is redacted once it has been read.
  const { value: words, count } = await redactedInTurns(ports.redactor, inherit({ ...given, files: [] }, earlier.from));
  const request = { ...words, files: given.files };
  const table = tableOf(ports.config, request.table, ports.configProblem?.());
  const procedure = request.procedure ?? table.procedure;
  check(request, procedure, caller);
  const { keys, chair } = rosterFor(ports.config, table, procedure, request.seats);
  if (request.files.some((file) => file.chair_only) && !chair)
    throw new Refusal("invalid", "This table has no chair, so no file can be for the chair only.");

  const seated = redacted(ports.redactor, await Promise.all(keys.map((key) => seatFor(ports, table, key)))).value;
  const inChair = seated.find(({ seat }) => seat.key === chair)?.seat;
  const gathered = await gather(ports, request, caller);
  const secrets = count + gathered.secrets;
  const rank = (sources: Source[]): Promise<Source[]> =>
    ranked(
      sources,
      request.agenda,
      seated.map(({ seat }) => seat),
    );
  const shared = filesAfter(earlier, procedure, gathered.shared);
  if (procedure === "review") checkDocument(shared, gathered.problems);
  const files = procedure === "review" ? shared : await rank(shared);
  const thread = threadAfter(earlier);
  const confidences = confidencesAfter(
    earlier,
    caller,
    thread,
    hasChair(procedure) ? inChair : undefined,
    gathered.confided,
  );
  const confided = await rank(confidences.files);
  const parley = procedure === "parley" ? parleyTerms(ports, table, request, keys) : undefined;
  const terms: Setup = {
    rules: RULES,
    procedure,
    table: table.key,
    table_name: tableNameOf(ports.config, table.key),
    agenda: request.agenda || REVIEW_AGENDA,
    form: request.options ? "ballot" : request.motion ? "motion" : "question",
    depth: depthOf(request, table, procedure),
    writer: keys.find((key) => key === table.writer),
    options: request.options ?? [],
    seats: seated.map(({ seat }) => seat),
    chair,
    memory: table.memory && caller.role === "operator" && hasChair(procedure),
    anonymous: table.anonymous,
    quorum: table.quorum,
    pause: table.pause,
    step: request.step ?? table.step,
    budget: { ...table.budget, ...request.budget },
    files,
    offer: procedure === "review" ? undefined : offerOf(ports, request, files),
    left_out: gathered.problems.length > 0 ? gathered.problems : undefined,
    thread,
    ...parley?.terms,
  };
  const setup = procedure === "review" ? withPackets(terms) : terms;
  const unpriced = setup.budget.cost === undefined ? [] : setup.seats.filter(({ price, local }) => !price && !local);
  const notices = [
    ...privacyNotices(request, chair),
    ...(ports.notices?.() ?? []),
    ...seated.flatMap((seat) => seat.notices),
    ...gathered.problems,
    ...(secrets > 0
      ? [`${secrets} ${secrets === 1 ? "secret was" : "secrets were"} redacted. No seat or record gets it.`]
      : []),
    ...(procedures[procedure].notices?.(setup) ?? []),
    ...threadNotices(setup, earlier),
    ...unpriced.map(({ name }) => `${name} has no price in the config, so the cost cap does not count it.`),
    ...(parley && caller.role === "operator" ? [parley.notice] : []),
  ];
  const events: Event[] = [
    { type: "opened", label: "public", id, owner: caller.id, setup, notices, prediction: request.prediction },
  ];
  if (setup.memory) events.push(await recall(ports, setup));
  if (confidences.withheld) events.push({ type: "chair_withheld", label: "public" });
  if (confided.length > 0) events.push({ type: "confided", label: "private", files: confided });
  if (confidences.notes.length > 0) events.push({ type: "reminded", label: "private", earlier: confidences.notes });
  if (request.take_seat) events.push({ type: "seat_taken", label: "public" });
  return events;
}
