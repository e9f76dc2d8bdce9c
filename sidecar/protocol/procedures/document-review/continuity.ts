import { memoize } from "../../../../base/memoize.js";
import { oneLine, paragraphs } from "../../../../base/text.js";
import { isOpen, rulingWord } from "../../ledger.js";
import { shortenedMarker } from "../../prompt.js";
import { actsOf, type View } from "../../state.js";
import { countTokens, head } from "../../tokens.js";
import { type Claim, type ClaimsLedger, claimsLedger } from "./claims.js";
import type { Fact } from "./findings.js";
import type { Packet } from "./packets.js";
import { reviewPlan } from "./plan.js";
import { wordsOf } from "./quotations.js";

const LONGEST_ENTRY = 300;
const LONGEST_REMARK = 1000;
/** A part's title, with its count of what was left out. */
const TITLE_TOKENS = 24;
/** An entry that does not fit is passed over for a shorter one, so many times at most. */
const MOST_PASSED_OVER = 8;

export const isUnresolved = (claim: Claim): boolean => claim.status === "disputed" && isOpen(claim);

/**
 * What earlier packets leave for this one, within the plan's bound. Each part may take its share of the room that is
 * left, most pressing entry first, and says how many it leaves out. Empty if there is nothing to carry.
 */
export function continuityPacket(view: View, packet: Packet): string {
  const ledger = claimsLedger(view);
  const earlier = ledger.claims.filter((claim) => claim.packet < packet.number).reverse();
  const threads = ledger.threads.filter(
    (each) => each.packet < packet.number && (each.closedIn ?? packet.number) >= packet.number,
  );
  const remarks = actsOf(view, "remarked").filter(({ label }) => label === "public");
  const parts: [title: string, share: number, entries: string[]][] = [
    ["Notes from the operator", 0.5, remarks.reverse().map(({ text }) => brief(text, LONGEST_REMARK))],
    ["Disputed claims, unresolved", 0.3, earlier.filter(isUnresolved).map(disputeEntry)],
    ["The operator's rulings", 0.2, earlier.filter((claim) => !isOpen(claim)).map(rulingEntry)],
    ["Open threads", 0.25, threads.reverse().map(({ label, text }) => `${label}: ${brief(text)}`)],
    ["Facts so far, as the seats noted them", 1, factEntries(ledger, packet)],
  ];
  let room = reviewPlan(view.setup).continuityTokens;
  const filled = parts.filter(([, , entries]) => entries.length > 0);
  const texts = filled.map(([title, share, entries], index) => {
    const titlesToCome = (filled.length - index) * TITLE_TOKENS;
    const shown = fitting(entries, (room - titlesToCome) * (index === filled.length - 1 ? 1 : share));
    const count = shown.length < entries.length ? ` (${shown.length} of ${entries.length} shown)` : "";
    const text = [`${title}${count}:`, ...shown.map((entry) => `- ${entry}`)].join("\n");
    room -= countTokens(text) + 2;
    return text;
  });
  return paragraphs(...texts);
}

function fitting(entries: readonly string[], tokens: number): string[] {
  const shown: string[] = [];
  let [left, passedOver] = [tokens, 0];
  for (const entry of entries) {
    const size = countTokens(`\n- ${entry}`);
    if (size <= left) {
      shown.push(entry);
      left -= size;
    } else if (++passedOver > MOST_PASSED_OVER) break;
  }
  return shown;
}

function brief(text: string, longest = LONGEST_ENTRY): string {
  const whole = oneLine(text);
  return whole.length > longest ? `${head(whole, longest)} ${shortenedMarker(longest, whole.length)}` : whole;
}

const claimEntry = ({ id, text, evidence }: Claim): string =>
  `Claim ${id} (${evidence.found ? `¶${evidence.paragraph}` : "quotation not in the text"}): ${brief(text)}`;

const disputeEntry = (claim: Claim): string =>
  `${claimEntry(claim)} Against it: ${brief(claim.disputes.at(-1)?.words ?? "")}`;

function rulingEntry(claim: Claim): string {
  const note = claim.ruling?.note && claim.ruling.label === "public" ? `: ${brief(claim.ruling.note)}` : ".";
  return `${claimEntry(claim)} The operator ${rulingWord(claim)} it${note}`;
}

const vocabularyOf = memoize((fact: Fact) => [...new Set(wordsOf(fact.text))]);

/** Those that share the rarest words with the packet come first, so that a fact returns when its subject does. */
function factEntries({ facts }: ClaimsLedger, packet: Packet): string[] {
  const earlier = facts.filter((each) => each.packet < packet.number).map(({ fact }) => fact);
  const distinct = [...new Map(earlier.reverse().map((fact) => [vocabularyOf(fact).join(" "), fact])).values()];
  const present = new Set(packet.paragraphs.flatMap(({ text }) => wordsOf(text)));
  const holders = new Map<string, number>();
  for (const word of distinct.flatMap(vocabularyOf)) holders.set(word, (holders.get(word) ?? 0) + 1);
  const rarity = (word: string): number =>
    present.has(word) ? Math.log(1 + distinct.length / (holders.get(word) ?? 1)) ** 2 : 0;
  const scored = distinct.map((fact) => {
    const words = vocabularyOf(fact);
    return { fact, score: words.reduce((sum, word) => sum + rarity(word), 0) / Math.sqrt(words.length + 1) };
  });
  return scored
    .sort((one, other) => other.score - one.score)
    .map(({ fact }) => `${brief(fact.text)}${fact.paragraph ? ` (¶${fact.paragraph})` : ""}`);
}
