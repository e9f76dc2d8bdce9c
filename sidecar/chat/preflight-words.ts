// What people say at a waiting preflight that is no new question.
import { anyOf, holds, holdsNoWord, LONGEST_PHRASE, simplified, THANKED } from "./phrases.js";

const PLAIN_YES =
  /^ ?(?:(?:yes+|yeah?|yep|yup|ok(?:ay)?|sure|alright|all right|go ahead|send it|sounds good|ja|oui|sí|(?:go|fine)(?=[,.!]| and ))(?![\p{L}\d'-])|👍)/u;
const STOP_ASKING = anyOf(
  "(?:(?:you )?(?:don'?t|do not) (?:need|have) to|(?:there'?s )?no need to|you needn'?t|don'?t|do not|(?:you can )?stop|never) (?:keep )?(?:ask(?:ing)?|check(?:ing)? with|confirm(?:ing)?)(?: me)?(?: (?:this|that))? (?:again|(?:every|each) (?:single )?time|any ?more|in (?:the )?future|from now on|next time)",
  "(?:you can )?stop asking(?: me)?|(?:don'?t|do not) keep asking(?: me)?",
);
const WITH_A_YES = anyOf("yes|go(?: ahead)?|send it|and|but|please|just|oh|also");

const ITS_TERMS = anyOf(
  "how (?:much|long)|costs?|price|pay(?:ing)?|charged?|billed|free|expensive|tokens?|calls",
  "sees?|reads?|who (?:will )?gets?|private|safe|secure|confidential|sent|shared|stored|saved|kept|leaves?|go(?:es)? to",
  "where (?:does|will|is)|models?|seats?|chair|preflight|happens?",
);
const ABOUT_IT = anyOf(
  "what'?s|who'?s|what|who|which|where|how|many|is|are|does|do|will|would|can|could|am|be|going|gonna|have|get|gets|take|go",
  "it|this|that|all|they|these|those|i|me|my|us|you|the|a|any(?:one|body|thing|where)|else|to|for|of|if|when|say|send|in total",
  "question|data|message|text|files?|machine|computer|money|time|answer|used?|asked|able|roughly|about|exactly|actually",
  "ok(?:ay)?|so|but|and|wait|sorry|hm+|um+|oh|first|hang on|hold on|please|then",
);
const ASKS = /\?|^\W*(?:\S+ ){0,2}?(?:how|what|who|which|where|is|does|will|do)\b/;

const RETURNS =
  /^\W*(?:(?:no+|oh|oops|sorry|wait|actually|please|ok|can we|can you|let'?s|just)\W+)*(?:(?:go |switch )?back to|return to|restore|bring back|keep|use|ask|send|i (?:meant|want(?:ed)?)) (?:my|the) (first|original|previous|earlier|last|old|other) (?:question|one|message)(?: back| again| instead)?(?:,? please)?\W*$/;
const UNDOES = /^\W*(?:(?:no+|oops|sorry|wait)\W+)*(?:undo(?: that| it)?|put it back|(?<=\W)go back)\W*$/;

const ADDS =
  /^\W*(?:sorry|oops|wait(?=\W\W| i\b)|(?:hang|hold) on|i meant?|i forgot|forgot to|i should (?:add|say|mention)|also|(?:oh\W+)?and|oh\W+(?:also|wait|sorry|i)|plus(?=[,:]| i)|actually|by the way|btw|p\.?s|one more thing|correction|to clarify|no\W+(?:wait|sorry|i meant?))(?![\p{L}\d'-])/u;
const STARTS_AFRESH = anyOf("(?:forget|scratch|ignore) (?:that|it)|never ?mind|(?:different|new|wrong) question");

const short = (message: string): string => (message.length > LONGEST_PHRASE ? "" : simplified(message).trim());

export const beginsWithYes = (message: string): boolean => PLAIN_YES.test(short(message));

/** A yes, the wish not to be asked each time, and nothing else. */
export function agreesForGood(message: string): boolean {
  const words = short(message);
  if (!PLAIN_YES.test(words) || words.includes("?") || !holds(words, STOP_ASKING)) return false;
  return holdsNoWord(
    words.replace(PLAIN_YES, "").replace(STOP_ASKING, "").replace(THANKED, "").replace(WITH_A_YES, ""),
  );
}

/** A question on the cost, the readers or the time, which names no subject of its own. */
export function asksAboutPreflight(message: string): boolean {
  const words = short(message);
  return ASKS.test(words) && holds(words, ITS_TERMS) && holdsNoWord(words.replace(ITS_TERMS, "").replace(ABOUT_IT, ""));
}

/** Which of the questions that were replaced the message asks to have back. */
export function questionWantedBack(message: string): "first" | "previous" | undefined {
  const words = short(message);
  const which = RETURNS.exec(words)?.[1];
  if (which === "first" || which === "original") return "first";
  return which || UNDOES.test(words) ? "previous" : undefined;
}

/** Whether it begins as a correction or an addition, and so needs the words before it. */
export function beginsAsAddition(message: string): boolean {
  const start = simplified(message.slice(0, LONGEST_PHRASE));
  return ADDS.test(start) && !holds(start, STARTS_AFRESH);
}
