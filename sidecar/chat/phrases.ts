// What people say in place of a command. Every list is closed: words that are not here are never guessed at.

export type Verdict = "accept" | "reject" | "defer";

/** Longer text is never a stock phrase. The bound also keeps every pattern here quick. */
export const LONGEST_PHRASE = 300;

/** Matches any of the phrases as whole words. Earlier ones win, so a longer phrase stands before its beginning. */
export const anyOf = (...phrases: string[]): RegExp =>
  new RegExp(`(?<![\\p{L}\\d'])(?:${phrases.join("|")})(?![\\p{L}\\d'])`, "gu");

/** Lower case, with one kind of apostrophe and of space, and without emphasis or an emoji's skin tone. */
export function simplified(words: string): string {
  return words
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[*`"“”\u200b\u2060]|\ufe0f|\p{Emoji_Modifier}/gu, "")
    .replace(/\s+/g, " ");
}

const YES = [
  "y|yes+|yeah?|yep|yup|aye|ok(?:ay|ey)?|k|sure(?: thing)?|alright|all right|absolutely|definitely|of course|confirm",
  "ja|gerne?|oui|d'accord|s[ií]|vale|claro|sim|да|是|好的?|はい|👍|👌|✅|\\+1",
];
const NO = ["no+(?: way)?|n|nope|nah|nein|non|nee|não|нет|不|いいえ|👎|❌"];

/** In the order in which they are looked for, since "don't accept" holds "accept". */
export const VERDICTS: readonly [Verdict, RegExp][] = [
  ["accept", anyOf("no (?:problem|objections?|complaints?)|why not|(?:can'?t|don'?t) (?:argue|disagree)")],
  [
    "defer",
    anyOf(
      "leave (?:\\S+ ){0,3}?open|skip|ignore|defer|park|postpone|(?:maybe|decide|ask me) later|later|not (?:now|yet)",
      "(?:i'?m )?(?:not sure|unsure)|no idea|no clue|(?:don'?t|do not) (?:know|care)|dunno|idk|(?:rather not|can'?t) say",
    ),
  ],
  [
    "reject",
    anyOf(
      "(?:keep|leave) (?:it |that |things |the answer )?(?:(?:as|like|how|the way) (?:it )?(?:is|was)|unchanged|alone)",
      "(?:fine|good|ok) (?:as|the way) it (?:is|was)|no changes?|not (?:really|that|interested)|drop",
      "(?:keep|stick (?:with|to)|stay with|prefer) the (?:original|first version|current)(?: answer| plan| version)?",
      "(?:don'?t|do not) (?:want|like|need|accept|agree|do|make|change|add|apply|think so|bother)|no need|not needed",
      "rej[ec]{1,2}t(?:ed)?|decline|disagree|refuse|denied|deny|is wrong|bad idea|rather not|ablehnen",
      ...NO,
    ),
  ],
  [
    "accept",
    anyOf(
      "ac{1,3}[ep]{1,2}t(?:ed)?|approved?|agreed?|adopt|apply|take|go (?:ahead|with|for)|do (?:it|that|so)|annehmen",
      "(?:sounds|looks|seems) (?:good|great|fine|right|reasonable)|(?:good|great|nice) (?:catch|idea|point|call)|makes sense|lgtm",
      "(?:is|are|you'?re|that'?s|it'?s) (?:right|correct|good|better|fine)|has a point|fair (?:enough|point)",
      "(?:i'?m )?(?:fine|ok|happy) with|works(?: for me)?|fine|i like|love it|please do|(?:include|change) it|use",
      "make (?:the|that|this)|add (?:it|that)",
      ...YES,
    ),
  ],
];

export const YES_OR_NO = anyOf(...YES, ...NO, "not (?:yet|really)|(?:i|we) (?:don'?t|do not)$");

export const FINISH = anyOf(
  "(?:give|show|get) me the (?:final )?(?:answer|result|minutes)|(?:write|go to) the (?:final answer|minutes)",
  "finish(?: up| off)?|wrap (?:it |this |things )?up|finali[sz]e|conclude|final answer|minutes|(?:i'?m|we'?re) done",
  "that'?s (?:all|enough)",
);

export const REVIEW_AGAIN = anyOf(
  "(?:have |take |do )?(?:another|one more|a second) (?:look|review|pass)|(?:review|look at|discuss) (?:it |this )?again",
);

const THANKS = [
  "(?:many )?thanks?(?: you| u)?(?: (?:so|very) much| a lot| a bunch| a million| again)?|thx|ty|cheers|🙏",
  "(?:much |i )?appreciated?|danke(?: ?schön| dir| sehr)?|(?:vielen|besten|herzlichen) dank|merci(?: beaucoup)?|(?:muchas )?gracias",
  "grazie(?: mille)?|obrigad[oa]|bedankt|спасибо|谢谢|ありがとう(?:ございます)?",
];
const GREETINGS = [
  "hi+|hello+|hey+|hiya|howdy|yo|(?:good )?(?:morning|afternoon|evening)|how are you(?: doing| today)?|what'?s up",
  "test(?:ing)?|hallo|moin|servus|guten (?:morgen|tag|abend)|bonjour|salut|hola|ciao|olá|привет|你好|こんにちは|👋",
];
const ASIDES = [
  "great|perfect|excellent|awesome|brilliant|wonderful|lovely|cool|nice|good(?: job| stuff| to know)?|super|wow|lol",
  "helpful|useful|helps|helped|interesting|got it|i see|understood|noted|well done|hm+|ah+|oh+|ha(?:ha)+|that'?s (?:all|it)",
  "(?:good ?)?bye|good night|see you|\\p{Extended_Pictographic}+",
];
const DECLINES = ["never ?mind|nvm|forget (?:it|that)|not (?:now|yet)|don'?t(?: send)?|do not(?: send)?|hold on|abort"];
const SENDS = ["go(?: on)?|send|ask them|start|run|proceed|let'?s go"];

/** Words that change no meaning beside a stock phrase. */
export const FILLER = anyOf(
  "please|pls|bitte|just|well|so|then|now|for now|actually|really|very|too|also|i think|i guess|i'?d|i'?ll|i",
  "let'?s|we|me|you|(?:can|could) (?:they|you|we)|they|them|it'?s|that'?s|it|that|this|the|a|to|for|with|on|at|by|from",
  "rather|of|is|was|um+|hm+|ah+|oh+",
);
const COMPANY = anyOf("there|all|everyone|everybody|guys|folks|team|round table|table|your|help|answer|and|a lot|work");

export const THANKED = anyOf(...THANKS);

export const holds = (words: string, phrases: RegExp): boolean => words.search(phrases) >= 0;

export const holdsNoWord = (words: string): boolean => !/[\p{L}\d\p{Extended_Pictographic}]/u.test(words);

export type Courtesy = "greeting" | "thanks" | "yes" | "no" | "aside";

const COURTESIES: readonly [Courtesy, RegExp][] = [
  ["no", anyOf(...DECLINES, ...NO)],
  ["thanks", THANKED],
  ["greeting", anyOf(...GREETINGS)],
  ["yes", anyOf("go (?:ahead|for it)|do it|please do|(?:sounds|looks) (?:good|great|fine)|fine|lgtm", ...YES)],
  ["aside", anyOf(...ASIDES)],
];
const SEND = anyOf(...SENDS);

/** What a message is, if it holds nothing to put to a table. A yes that is mixed with anything else is no yes. */
export function courtesyOf(message: string): Courtesy | undefined {
  if (message.length > LONGEST_PHRASE) return undefined;
  let rest = simplified(message);
  const found = COURTESIES.flatMap(([kind, phrases]) => {
    const before = rest;
    rest = rest.replace(phrases, " ");
    return before === rest ? [] : [kind];
  });
  if (found.length === 0 && /^\s*(?:send it|let'?s go|ask them)[.! ]*$/.test(rest)) return "yes";
  if (found[0] === "yes") rest = rest.replace(SEND, " ");
  if (!holdsNoWord(rest.replace(COMPANY, " ").replace(FILLER, " "))) return undefined;
  // "Is it good?" is a question, though every word of it is on a list.
  if (/[?？]/.test(message) && found[0] !== "greeting") return undefined;
  return found[0];
}

/** Thanks in the person's own words: it may hold a request as well, so it is never sent unseen. */
export const beginsWithThanks = (message: string): boolean =>
  !/[?？]/.test(message) && holds(simplified(message.slice(0, LONGEST_PHRASE)).split(" ", 4).join(" "), THANKED);

const whole = (...phrases: string[]): RegExp => new RegExp(`^(?:${phrases.join("|")})$`);

const HOW_IT_STANDS = whole(
  "(?:are you|is it|is this) (?:still )?(?:there|working|running|stuck|done)|any(?:one|body) there",
  "what(?:'s| is)? (?:happened|happening|going on|now|next)|where (?:are|were) we|why is \\S+ missing",
);
const WHAT_IT_DOES = whole(
  "help me|what (?:can|do) (?:you|i) do|who are you|how (?:does this|do you) work",
  "(?:what|who)(?:'s| is| are) (?:this|round table|the chair|(?:a|the) preflight|the seats|the minutes)",
);
const WHAT_TO_DO = whole(
  "what (?:(?:do|should|can|must) (?:i|we)|am i (?:supposed|meant) to|do (?:i|we) (?:have|need) to) (?:do|say|type)(?: (?:now|next|here|then))?",
  "what do you (?:want|need)(?: from me| me to do)?(?: now)?|what are (?:my|the) (?:options|choices)(?: now| here)?",
  "now what|what(?:'s| is)? (?:now|next)|what happens (?:now|next)|how do i (?:continue|proceed|go on|answer|finish)",
  "i'?m (?:lost|confused)|i don'?t know what to do(?: now| here)?",
);
const LEAD_IN = /^(?:(?:ok(?:ay)?|so|and|but|well|right|alright|um+|hm+|sorry|wait)[,.!]* )+/;
const MENDED = [
  "i(?:'ve| have)? (?:fixed|mended|changed) [^,.]{1,40}",
  "[^,]{1,30}(?:(?: should be| is|'s) (?:working|back|up|fixed|running)| works| should work)(?: now| again)?",
].join("|");
const TRY_AGAIN = whole(`(?:(?:${MENDED})[,.] ?)?(?:(?:can|could) you )?(?:please )?try (?:it )?again(?: please)?`);

export const asksWhatToDo = (message: string): boolean =>
  WHAT_TO_DO.test(
    simplified(message.slice(0, LONGEST_PHRASE))
      .replace(/^ |[?!. ]+$/g, "")
      .replace(LEAD_IN, ""),
  );

/** Words that are about the chat itself. */
export function aboutTheChat(message: string): "status" | "help" | "retry" | "undo" | undefined {
  const words = simplified(message.slice(0, LONGEST_PHRASE)).replace(/^ |[?!. ]+$/g, "");
  if (HOW_IT_STANDS.test(words)) return "status";
  if (TRY_AGAIN.test(words)) return "retry";
  if (/^(?:oops,? )?(?:undo(?: that| it)?|(?:i )?take (?:that|it) back)$/.test(words)) return "undo";
  return WHAT_IT_DOES.test(words) ? "help" : undefined;
}
