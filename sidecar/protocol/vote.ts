import { atLoneClose } from "../../base/reasoning.js";
import type { Reading } from "./events.js";
import { introducesQuotation } from "./opening-lines.js";
import { afterReasoning, jsonReply } from "./reply.js";

/** JSON that leads a reply or follows a line or two of prose, in a fence or not, and whatever comes after it. */
const JSON_WITHIN =
  /(?<![\s\S])((?:[^\n{`]{1,300}\n+){0,2}?)(```(?:json)?\s*\{[\s\S]*?\n```|\{.*\}$|\{[\s\S]*?\n\})([\s\S]*)/im;

export interface Vote {
  /** The reply as people read it: prose, never JSON. */
  text: string;
  reading: Reading;
}

/** How one kind of vote is written. */
interface Form {
  prose(reply: string): Reading;
  fields(fields: Record<string, unknown>): Vote;
  unreadable: Reading;
}

const voteOf = ({ choice, disposition }: Reading): unknown => choice ?? disposition;

/** Reads a vote given as prose or as JSON. A reply that can be read as two different votes is unreadable. */
export function readVote(raw: string, form: Form): Vote {
  const reply = afterReasoning(raw);
  const isRead = (reading: Reading): boolean => voteOf(reading) !== voteOf(form.unreadable);
  const unlessContradicted = ({ text, reading }: Vote, rest: string): Vote => {
    const other = form.prose(rest);
    const contradicted = isRead(other) && voteOf(other) !== voteOf(reading);
    return contradicted ? { text: reply, reading: form.unreadable } : { text: text || reply, reading };
  };

  const [, before = "", json = reply, after = ""] = JSON_WITHIN.exec(reply) ?? [];
  const prose = { text: reply, reading: form.prose(reply) };
  const isQuoted = before !== "" && (isRead(prose.reading) || introducesQuotation(before.trim()));
  const fields = isQuoted ? undefined : (jsonReply(json) ?? jsonReply(reply));
  const decoded = fields && form.fields(fields);
  if (decoded && (before === "" || isRead(decoded.reading))) {
    const text = [decoded.text, after.trim()].filter(Boolean).join("\n\n");
    return unlessContradicted({ ...decoded, text }, after.trim());
  }
  return unlessContradicted(prose, atLoneClose(reply)?.answer ?? "");
}
