import { Refusal } from "../../base/refusal.js";
import type { Caller } from "../clerk/callers.js";
import { isMarkedPrivate } from "../clerk/private-mark.js";

/** For words meant for the chair alone. The refusal offers no other way to say them here, since each goes to every seat. */
export function mustTakePrivateWords({ audience, role }: Caller): void {
  if (audience !== "public") return;
  const doors = `${role === "operator" ? "" : "Open WebUI, "}the cockpit or the terminal`;
  throw new Refusal("forbidden", `Nothing was sent. Words for the chair alone can be given only in ${doors}.`);
}

/** The words that "Remember that …" or "Note that …, for later" asks to have kept. */
export function toBeRemembered(message: string): string | undefined {
  const start =
    /^\s*(?:(?:please|can you|could you) ){0,2}(?:remember|don'?t forget|keep in mind)(?: that|,| this:)? /i;
  const [opening] = start.exec(message.replaceAll("’", "'")) ?? [];
  if (!opening) return undefined;
  const words = message.slice(opening.length).trim();
  const asks = /[?？]/.test(/^\s*(?:can|could)/i.test(opening) ? words.slice(0, -1) : words);
  return asks || !words ? undefined : words;
}

/** The questions in a message with a mark, where other sentences hold the mark and these hold no figure. */
export function questionBeside(message: string): string | undefined {
  const sentences = message.split(/(?<=[.!?？])\s+|\n+/);
  const questions = sentences.filter((each) => /[?？]$/.test(each) && !/\d/.test(each) && !isMarkedPrivate(each));
  const [question] = questions;
  // In "Am I ill? Keep this private." the question is itself what is private.
  return question && sentences.indexOf(question) > 0 ? questions.join(" ") : undefined;
}
