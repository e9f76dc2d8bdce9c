import { blockMarkdown } from "../../../present/markdown.js";
import { type Block, list, text } from "../../../present/sections.js";
import type { RoundView } from "../../../present/view.js";
import { wordsOf } from "../../../protocol/procedures/document-review/quotations.js";
import { type Evidence, READING, readingOf } from "../../../protocol/procedures/document-review/readings.js";
import { folded } from "../../../protocol/reply.js";
import type { PlantedError, Sample } from "./sample.js";

/** Only what a seat found while reading alone counts, not what it agreed to afterwards. */
export interface SeatScore {
  seat: string;
  name: string;
  /** The names of the planted errors that it found. */
  hits: string[];
  /** Its findings that name no planted error. */
  false_alarms: number;
  /** Of those, the ones whose quotation is not in the text. */
  misquotations: number;
  /** Packets for which it gave no reply that could be read. */
  unread_packets: number;
  /** Why a call to it failed, if one did. */
  failure?: string;
  fit: boolean;
}

export interface Qualification {
  planted: string[];
  controls: number;
  seats: SeatScore[];
  /** The planted errors that no seat found. */
  missed: string[];
  fit: boolean;
}

interface Claimed {
  claim: string;
  evidence: Evidence;
}

const LEAST_HITS = 2;
const MOST_FALSE_ALARMS = 2;
const LEAST_FIT_SEATS = 2;

export function scoreOf(view: Pick<RoundView, "seats" | "turns">, sample: Sample): Qualification {
  const readings = view.turns.filter(({ kind }) => kind === READING);
  const packets = Math.max(sample.chapters, ...readings.map(({ pass }) => pass));
  const seats = view.seats.map(({ key, name }): SeatScore => {
    const own = readings.filter((turn) => turn.seat === key && readingOf(turn).findings);
    const findings = own.flatMap((turn) => readingOf(turn).findings ?? []);
    const hits = sample.errors.filter((error) => findings.some((finding) => names(finding, error, sample)));
    const alarms = findings.filter((finding) => !hits.some((error) => names(finding, error, sample)));
    const unread = packets - own.length;
    return {
      seat: key,
      name,
      hits: hits.map((error) => error.name),
      false_alarms: alarms.length,
      misquotations: alarms.filter(({ evidence }) => !evidence.found).length,
      unread_packets: unread,
      failure: readings.findLast((turn) => turn.seat === key && turn.failure)?.failure?.message,
      fit: hits.length >= LEAST_HITS && alarms.length <= MOST_FALSE_ALARMS && unread === 0,
    };
  });
  const planted = sample.errors.map(({ name }) => name);
  const missed = planted.filter((name) => !seats.some(({ hits }) => hits.includes(name)));
  const fit = missed.length === 0 && seats.filter((seat) => seat.fit).length >= LEAST_FIT_SEATS;
  return { planted, controls: sample.controls, seats, missed, fit };
}

/** A claim that only copies out the sample holds its words too, but has found nothing. */
function names({ claim, evidence }: Claimed, error: PlantedError, sample: Sample): boolean {
  const words = ` ${wordsOf(claim).join(" ")} `;
  const isInPlace = evidence.found && error.paragraphs.some((paragraph) => paragraph === evidence.paragraph);
  return (
    isInPlace &&
    error.signs.some((sign) => words.includes(` ${sign} `)) &&
    !folded(sample.file.text).includes(folded(claim))
  );
}

export function qualificationMarkdown({ planted, controls, seats, missed, fit }: Qualification): string {
  const table: Block = {
    type: "table",
    head: ["Seat", "Hits", "Missed", "False alarms", "Of those, misquoted", "Packets unread", "Fit"],
    rows: seats.map((seat) => [
      seat.name,
      `${seat.hits.length} of ${planted.length}`,
      planted.filter((name) => !seat.hits.includes(name)).join(", "),
      String(seat.false_alarms),
      String(seat.misquotations),
      String(seat.unread_packets),
      seat.fit ? "yes" : "no",
    ]),
  };
  const notes = [
    ...seats.flatMap(({ name, failure }) =>
      failure ? [`${name} could not be fairly tested. A call failed: ${failure}`] : [],
    ),
    ...(missed.length > 0 ? [`No seat found: ${missed.join(", ")}.`] : []),
    `The sample has ${planted.length} planted errors and ${controls} clean paragraphs (model-labelled).`,
    `A seat is fit with at least ${LEAST_HITS} hits, at most ${MOST_FALSE_ALARMS} false alarms and no packet unread. ` +
      `A table is fit with ${LEAST_FIT_SEATS} such seats, if every error was found by some seat.`,
    "The sample is short and its errors are plain. Failing here says more than passing does.",
  ];
  const verdict = text(fit ? "This table is fit to try on a book." : "This table is NOT fit to review a book.");
  return [verdict, table, ...list(notes)].map(blockMarkdown).join("\n\n");
}
