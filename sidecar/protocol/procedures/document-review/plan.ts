import { memoize } from "../../../../base/memoize.js";
import { Refusal } from "../../../../base/refusal.js";
import { counted } from "../../../../base/text.js";
import { promptRoom } from "../../prompt.js";
import { hasFirstRules, type Participant, type Setup } from "../../setup.js";
import { replay } from "../../state.js";
import { fitThread, threadRoom } from "../../thread.js";
import { countTokens } from "../../tokens.js";
import { type Chapter, type SetAside, splitChapters } from "./chapters.js";
import { boundsOf, numbered, type Packet, packetsOf, packetsWithin } from "./packets.js";
import { type Locate, locator } from "./quotations.js";
import { checkTask, introduction, REMINDER, readingTask } from "./wording.js";

/**
 * How a review goes through its document. Records cite its packets and paragraphs by number. The set-up holds the
 * packets' bounds, except under the first rules. A change to where the paragraphs fall needs a new version of the rules.
 */
export interface ReviewPlan {
  chapters: Chapter[];
  setAside: SetAside[];
  packets: Packet[];
  packetTokens: number;
  continuityTokens: number;
  locate: Locate;
}

/** Of the smallest seat's room. What is left holds the claims in a cross-check. */
const PACKET_SHARE = 0.6;
const CONTINUITY_SHARE = 0.25;
/** However large the seats: a reply holds only so many findings, and a long packet is read less closely. */
const MOST_PACKET_TOKENS = 8000;
const MOST_CONTINUITY_TOKENS = 3000;
const LEAST_ROOM = 300;
/** Titles and fences around the packets. */
const FRAME_TOKENS = 120;

export const reviewPlan = memoize(makePlan);

/** What a seat's every prompt holds besides the packets and claims. */
function fixedTokens(setup: Setup, seat: Participant): number {
  const task = Math.max(countTokens(readingTask(setup, seat)), countTokens(checkTask(setup, seat)));
  return countTokens(introduction(setup, seat) + REMINDER) + task + FRAME_TOKENS;
}

/** For the preflight: how the text was divided, and what no seat will read. */
export function reviewNotices(setup: Setup): string[] {
  const { chapters, packets, packetTokens, setAside } = reviewPlan(setup);
  const paragraphs = chapters.at(-1)?.paragraphs.at(-1)?.number ?? 0;
  return [
    `The text has ${counted(chapters.length, "chapter")} and ${counted(paragraphs, "paragraph")}. Every seat reads all ` +
      `of them, in ${counted(packets.length, "packet")} of at most ${packetTokens} tokens.`,
    ...setAsideNotice(setAside),
  ];
}

export function setAsideNotice(setAside: readonly SetAside[]): string[] {
  const parts = setAside.map(({ what, text }) => `the ${what} (${counted(text.split(/\s+/).length, "word")})`);
  return parts.length > 0 ? [`Set aside, and read by no seat: ${parts.join(", ")}.`] : [];
}

/** An estimate of all that a seat is sent, if every packet draws claims and notes grow with the text read so far. */
export function expectedInput(setup: Setup, seat: Participant): number {
  const { packets, continuityTokens } = reviewPlan(setup);
  const thread = fitThread(setup, seat).rounds.map(({ text }) => text);
  const around = fixedTokens(setup, seat) + countTokens(thread.join(""));
  let [total, read] = [0, 0];
  for (const packet of packets) {
    const size = countTokens(numbered(packet.paragraphs));
    total += 2 * (around + size + Math.min(continuityTokens, Math.round(read / 4)));
    read += size;
  }
  return total;
}

/** The set-up as a new review records it, so that no later change to prompts or token counts can move a packet. */
export function withPackets(setup: Setup): Setup {
  const { packets, packetTokens, continuityTokens } = reviewPlan(setup);
  const reading = { packets: boundsOf(packets), packet_tokens: packetTokens, continuity_tokens: continuityTokens };
  return { ...setup, reading };
}

function makePlan(setup: Setup): ReviewPlan {
  const { reading } = setup;
  const room = reading ? 0 : Math.min(...setup.seats.map((seat) => roomOf(setup, seat)));
  const { chapters, setAside } = splitChapters(setup.files[0]?.text ?? "", { speltNumbers: !hasFirstRules(setup) });
  if (chapters.length === 0)
    throw new Refusal("invalid", "A review needs a document with some text in it. Attach one.");
  const packetTokens = reading?.packet_tokens ?? Math.min(MOST_PACKET_TOKENS, Math.floor(room * PACKET_SHARE));
  return {
    chapters,
    setAside,
    packets: reading ? packetsWithin(chapters, reading.packets) : packetsOf(chapters, packetTokens),
    packetTokens,
    continuityTokens:
      reading?.continuity_tokens ?? Math.min(MOST_CONTINUITY_TOKENS, Math.floor(room * CONTINUITY_SHARE)),
    locate: locator(chapters.flatMap((chapter) => chapter.paragraphs)),
  };
}

/** Room is left for the longest reply that any budget allows, so that a new budget never moves a packet's bounds. */
function roomOf(setup: Setup, seat: Participant): number {
  const opening = replay([{ type: "opened", label: "public", id: "", owner: "", setup, notices: [] }]).public;
  const view = { ...opening, budget: { turn_tokens: seat.context_tokens } };
  const room = promptRoom(view, seat) - fixedTokens(setup, seat) - (hasFirstRules(setup) ? 0 : threadRoom(setup, seat));
  if (room >= LEAST_ROOM) return room;
  throw new Refusal(
    "too_large",
    `${seat.name} has a context of ${seat.context_tokens} tokens, which leaves no room for the document beside your ` +
      "instructions. Shorten them, raise the seat's context_tokens, or use a table without it.",
  );
}
