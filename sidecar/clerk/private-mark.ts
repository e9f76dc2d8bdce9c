const SECRET = "private|secret|confidential";
const THESE_WORDS = "this|that|it|these|the (?:above|following|number|figure|amount)";
const OTHERS = "anyone|anybody|them|the others?|the rest|outside|the cloud";

/** Each is a mark wherever it stands. */
const ANYWHERE = [
  "(?:for (?:the )?)?chair(?:'s eyes)?[ -]only",
  "(?:only|just) (?:for|to|tell) the chair",
  "(?:for|to|tell) the chair (?:alone|only)",
  "for your eyes only|(?:just )?between (?:us|you and me)(?= ?(?:[,.:;!)]|$))",
  `(?:this|that)(?: part| bit)?(?:'s| is) (?:strictly )?(?:${SECRET})(?= ?(?:[,.:;!)]|$))`,
  "nur für (?:den vorsitz|dich)",
];

/** Each is a mark only where a clause begins, as an order does: "How do I keep it private?" has none. */
const AS_AN_ORDER = [
  `keep (?:${THESE_WORDS})(?: \\S+)? (?:(?:a |strictly )?(?:${SECRET})|to yourself|quiet|between us|from (?:${OTHERS}))`,
  `keep (?:${SECRET})(?= ?(?:[,.:;!)]|$))`,
  `(?:don'?t|do not|never) (?:tell (?:${OTHERS})|(?:share|send|show|pass on|reveal) (?:${THESE_WORDS}))`,
  `(?:don'?t|do not) share(?= ?(?:[,.:;!)]|$))|not for (?:${OTHERS})|off the record|in confidence`,
  `(?:it'?s |it is |strictly )?(?:${SECRET}|privately|confidentially)(?: note| info)?(?= ?(?:[:)\\]]|[-–—] |[.!]?$))`,
  "(?:privately|confidentially)(?=,)",
  "(?:vertraulich|privat|confidentiel|privé|confidencial|privado)(?= ?(?:[:)\\]]|[.!]?$))",
];
const CLAUSE_BEGINS = "(?<=^|[,.;:!?([–—-] {0,2}|\\b(?:but|and|please|pls|just|you) )";

const MARK = new RegExp(`🔒|\\b(?:${ANYWHERE.join("|")})\\b|${CLAUSE_BEGINS}(?:${AS_AN_ORDER.join("|")})`, "im");
/** What a person marks is at an end of what they send. The middle of a long text is pasted from elsewhere. */
const ENDS = 2000;

/** Whether the writer says, in any usual way, that these words are not for every seat. */
export function isMarkedPrivate(words: string): boolean {
  const ends = words.length > 2 * ENDS ? `${words.slice(0, ENDS)} … ${words.slice(-ENDS)}` : words;
  return /chair[ -]only/i.test(words) || MARK.test(ends.replaceAll("’", "'").replace(/[*_]/g, ""));
}
