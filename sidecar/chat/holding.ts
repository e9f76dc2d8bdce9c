// Remarks that ask for time, and so answer nothing.
import { anyOf, holds, holdsNoWord, LONGEST_PHRASE, simplified, THANKED } from "./phrases.js";

const WHILE = "(?:sec(?:ond)?|min(?:ute)?|mo(?:ment)?|tick|bit|while)s?";
const SOME = "(?:a|one|two|five|ten|a few|a couple(?: of)?|\\d{1,2})";
const FIND_OUT =
  "check|look(?! at it this way)|see|measure|think|ask|count|find|fetch|grab|read|(?:have|take) a (?:quick )?(?:look|think)|double[- ]check";
const I_WILL = "i(?:'ll| will|'m going to|'m gonna)";
/** It names no subject, since "I need to find a plumber" is a request. */
const THE_MATTER =
  "(?: (?:it|that|this|out|up|about|on|at|again|first|quickly|later|soon|in a (?:bit|sec|minute)|(?:with )?my \\p{L}+))*";

const ASKS_FOR_TIME = anyOf(
  "(?:let me|lemme) (?:just )?(?:go (?:and )?)?(?:check|measure|count|look at|grab|get) (?:the|my|a)(?: \\p{L}+){1,4}",
  `(?:let me|lemme|(?:${I_WILL} |i |i'd )(?:just )?(?:need|have|got) to|gotta|${I_WILL}) (?:just |quickly |first )?(?:go (?:and )?)?(?:${FIND_OUT})${THE_MATTER}`,
  `(?:give me|gimme|just|wait|hang on|hold on|back in) ${SOME} ${WHILE}`,
  `(?:${I_WILL} )?(?:be (?:right )?back|get back to you)${THE_MATTER}`,
  "(?:hang|hold) on(?! to)|bear with me|brb|afk|stand by|(?:one|a|1) (?:sec|mo|moment|tick)",
  "^(?:i'?m )?(?:just |still )?(?:checking|looking|measuring|thinking)(?= now|[.!…]|$)",
  "(?:einen )?(?:moment|augenblick) (?:mal|bitte)|einen (?:moment|augenblick)|warte(?: mal| kurz)?|un (?:instant|moment|momento)|attends|espera",
);
const ONLY_A_WAIT =
  /^\W*(?:(?:sorry|oh|ok|no|wait)\W+)*(?:wait|moment|sec|(?:one|a) (?:second|minute))(?:,? please)?\W*$/;
const AROUND = anyOf(
  "ok(?:ay)?|oh|ah|um+|hm+|sorry|wait|please|bitte|just|and|so|now|first|good question|(?:i'?m )?not sure|(?:i )?don'?t know",
);

/** "only" if the message does nothing else, and "also" if its other words could be a reply. */
export function asksForTime(message: string): "only" | "also" | undefined {
  if (message.length > LONGEST_PHRASE) return undefined;
  const words = simplified(message).trim();
  if (ONLY_A_WAIT.test(words)) return "only";
  if (!holds(words, ASKS_FOR_TIME)) return undefined;
  return holdsNoWord(words.replace(ASKS_FOR_TIME, " ").replace(THANKED, " ").replace(AROUND, " ")) ? "only" : "also";
}

/** It only shows that the last reply was read. */
export const isBareNod = (message: string): boolean =>
  /^(?:ok(?:ay)?|k|alright|all right|sure|fine|👍|👌)[.! ]*$/u.test(
    simplified(message.slice(0, LONGEST_PHRASE)).trim(),
  );
