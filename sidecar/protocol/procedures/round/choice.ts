import { openingLines } from "../../disposition.js";
import type { Reading } from "../../events.js";
import { afterReasoning, folded, jsonReply, wordsIn } from "../../reply.js";

const CHOICE_LABEL = /^(?:my |final )?(?:choice|vote|ballot|answer)(?: is)?\s*(?:[:=–—-]\s*|$)/i;

/** Only a leading, plain choice counts: one number, one option's own words, or ABSTAIN. */
export function readChoice(options: readonly string[], raw: string): { text: string; reading: Reading } {
  const reply = afterReasoning(raw);
  const fields = jsonReply(reply);
  const prose = fields
    ? `CHOICE: ${wordsIn(fields.choice)[0] ?? ""}\n\n${wordsIn({ ...fields, choice: "" }).join("\n\n")}`
    : reply;
  const choices = openingLines(prose, CHOICE_LABEL)
    .slice(0, 3)
    .map(({ words, labelled }, index) => (labelled || index === 0 ? choiceIn(words, labelled, options) : undefined));
  return { text: prose.trim() || raw.trim(), reading: { choice: choices.find(Boolean) ?? "UNREADABLE" } };
}

function choiceIn(words: string, labelled: boolean, options: readonly string[]): Reading["choice"] {
  if (/^abstain\b/i.test(words)) return "ABSTAIN";
  const [, digits, rest = ""] = /^(?:option )?(\d+)(?!\.?\d)(.*)/i.exec(words) ?? [];
  const single = labelled
    ? !/^\W*(?:or|and)?\W*\d+\W*$|^\s*(?:or|and|\/)\s*\d/i.test(rest)
    : !/[\p{L}\p{N}]/u.test(rest);
  const number = Number(digits);
  const echoesOption = folded(rest) === folded(options[number - 1] ?? "");
  if (number >= 1 && number <= options.length && (single || echoesOption)) return number;
  return options.findIndex((option) => folded(option) === folded(words)) + 1 || undefined;
}
