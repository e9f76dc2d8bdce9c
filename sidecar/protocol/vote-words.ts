// Keywords are asked for in English, but the words around them come in the question's language. These are parts of
// regular expressions. A word that is missing here costs a second asking, never a wrong vote.

const WORD_ENDS = String.raw`(?![\p{Ll}'’])`;
const oneOf = (words: string): string => `(?:${words.replaceAll(", ", "|")})${WORD_ENDS}`;

export const AND = oneOf(
  "and, AND, And, also, Also, as well as, plus, und, sowie, auch, et, ainsi que, y, e, ed, en, och, og, i, ja, és, și, ve, " +
    "dan, và, και, и, і, та, 和, 与, 與, 及, 以及, と, および, 및, 와, 과, و, और",
);

export const OR = oneOf(
  "or, OR, and/or, vs, oder, ou, o, u, oppure, eller, lub, nebo, veya, или, або, 或者, 或, または, أو",
);

/** Words that begin a reason. */
export const BECAUSE = oneOf(
  "because, since, as, given, due to, for, weil, denn, da, car, parce que, porque, pues, ya que, perché, omdat, want, " +
    "ponieważ, потому, так как, поскольку, 因为, 因為",
);

/** Words that begin a reservation. */
export const BUT = oneOf(
  "but, with, however, provided, if, subject to, though, although, except, only if, aber, jedoch, mit, mais, avec, pero, " +
    "con, mas, ma, maar, но, однако, 但是, 但",
);

/** Words after which a name is one that the seat does not back. */
export const NOT = oneOf("not, NOT, no, nor, over, than, unlike, against, nicht, kein, pas, non, não, niet, не, 不");
