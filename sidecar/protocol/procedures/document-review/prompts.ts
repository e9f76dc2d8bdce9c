import { paragraphs } from "../../../../base/text.js";
import type { Prompt } from "../../events.js";
import { promptFor, promptRoom, quote } from "../../prompt.js";
import { type Participant, participant } from "../../setup.js";
import type { View } from "../../state.js";
import { quoteThread } from "../../thread.js";
import { countTokens, fitsIn, largest } from "../../tokens.js";
import { type Claim, claimsLedger } from "./claims.js";
import { continuityPacket, isUnresolved } from "./continuity.js";
import { numbered, type Packet } from "./packets.js";
import { reviewPlan } from "./plan.js";
import { evidenceWords } from "./readings.js";
import { checkSchema, checkTask, introduction, REMINDER, readingSchema, readingTask } from "./wording.js";

/** Claims are shortened to this many characters before any is left out. */
const LEAST_EXCERPT = 300;
/** The latest disputes that a reply under a schema may return to. */
const MOST_REOPENED = 20;

/** A cross-check begins as the reading did, so that prompt caches hit. */
function background(view: View, seat: Participant, packet: Packet, continuity: string): string {
  const title = `Packet ${packet.number} of ${reviewPlan(view.setup).packets.length}, ${JSON.stringify(packet.title)}`;
  return paragraphs(
    introduction(view.setup, seat),
    quoteThread(view, seat),
    continuity !== "" && quote("Continuity, from the earlier packets", continuity),
    quote(title, numbered(packet.paragraphs)),
  );
}

export function readingPrompt(view: View, seat: Participant, packet: Packet): Prompt {
  const content = paragraphs(
    background(view, seat, packet, continuityPacket(view, packet)),
    readingTask(view.setup, seat),
  );
  return promptFor(view, seat, content, { schema: readingSchema(view.setup) });
}

/** The packet always stays whole. Claims are shortened first, then the continuity goes, and last some claims do. */
export function checkPrompt(view: View, seat: Participant, packet: Packet): Prompt {
  const { claims } = claimsLedger(view);
  const due = claims
    .filter((claim) => claim.packet === packet.number)
    .sort((one, other) => rank(one, seat) - rank(other, seat));
  const docket = (count: number, cap?: number): string =>
    paragraphs(
      ...due.slice(0, count).map((claim) => exhibit(view, seat, claim, cap)),
      count < due.length && `[${due.length - count} more claims did not fit, and are left to the other seats.]`,
      checkTask(view.setup, seat),
    );
  const roomAfter = (text: string): number => promptRoom(view, seat) - countTokens(`${text}\n\n\n\n${REMINDER}`);

  const full = background(view, seat, packet, continuityPacket(view, packet));
  const opening = fitsIn(docket(due.length, LEAST_EXCERPT), roomAfter(full))
    ? full
    : background(view, seat, packet, "");
  const room = roomAfter(opening);
  const fitsShortened = (count: number): boolean => fitsIn(docket(count, LEAST_EXCERPT), room);
  const count = fitsShortened(due.length) ? due.length : largest(due.length, fitsShortened);
  const shown = fitsIn(docket(count), room) ? docket(count) : docket(count, LEAST_EXCERPT);

  const reopened =
    opening === full ? claims.filter((claim) => claim.packet < packet.number && isUnresolved(claim)) : [];
  const ids = [...due.slice(0, Math.max(1, count)), ...reopened.slice(-MOST_REOPENED)].map(({ id }) => id);
  return promptFor(view, seat, paragraphs(opening, shown), { schema: checkSchema(ids) });
}

/** Other seats' claims first, and among those the ones whose quotation is in the text. */
const rank = (claim: Claim, reader: Participant): number =>
  2 * Number(claim.seat === reader.key) + Number(!claim.evidence.found);

function exhibit(view: View, reader: Participant, claim: Claim, cap?: number): string {
  const named = view.setup.anonymous ? "" : `, by ${participant(view.setup, claim.seat).name}`;
  const by = claim.seat === reader.key ? ", your own" : named;
  const warning = claim.evidence.found ? "" : " (code did not find its quotation in the text)";
  return quote(`Claim ${claim.id}${by}${warning}`, `${claim.text}\n${evidenceWords(claim.evidence)}`, cap);
}
