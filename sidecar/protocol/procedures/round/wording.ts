import { firstQuotation } from "../../quotation.js";

const LABEL =
  /(?:^|[.!?] )[#* ]{0,8}(?:(?:my |the )?(?:new|proposed|amended|revised|suggested) (?:wording|motion|text)|wording|amend(?: it| the motion)? to(?: read)?)\*{0,2} ?:\*{0,2}/im;

/** The new wording that an amendment to a motion gives, apart from the reasons for it. None if it marks none. */
export function wordingIn(amendment: string): string | undefined {
  const label = LABEL.exec(amendment);
  const rest = amendment.slice(label ? label.index + label[0].length : 0).trim();
  const blockQuotations = rest.match(/(?:^>.*\n?)+/gm) ?? [];
  const [block = ""] = blockQuotations;
  if (label ? rest.startsWith(">") : blockQuotations.length === 1)
    return block.replace(/^> ?/gm, "").trim() || undefined;
  if (!label) return undefined;
  const quotation = firstQuotation(rest);
  const isQuoted = quotation && /^[*_]*$/.test(quotation.before) && !/^\p{Ll}/u.test(quotation.after);
  return (isQuoted ? quotation.words : rest.split(/\n\s*\n/)[0]?.trim()) || undefined;
}
