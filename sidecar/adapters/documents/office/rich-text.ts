import { lowered, raised } from "../marks.js";
import { guessedAt, HIDDEN_LEFT_OUT, NOTES_RENUMBERED, PICTURES_UNREAD } from "../reading.js";
import { shownIn } from "../symbols.js";
import { listItem } from "./document.js";
import { Nesting } from "./nesting.js";
import { asRichText, asSaved, fontsOf, isDoubtful, lettersOf, type RichFont } from "./rich-text-letters.js";

/** A stretch of text, a control word with its number, or any other one thing. */
const TOKEN = /((?:[^\\{}]+|\\'[\da-f]{2}|\\u-?\d+ ?|\\[\\{}~_-]){1,500})|\\([a-z]+)(-?\d+)? ?|\\?[\s\S]/gi;
/** Groups whose text is not the document's. */
const APART =
  /^(fonttbl|colortbl|stylesheet|listtable|listoverridetable|info|pict|objdata|fldinst|pn|bkmkstart|bkmkend|sp|datafield|revtbl|template|pnseclvl)$/;
/** The words that set out plain prose: its type, paragraphs, pages, links, footnotes and labelled lists. */
const PLAIN = [
  /^(a?(b|i|f|fs|lang|cf|expndtw)|ul\w*|strike|s?caps|super|sub|nosupersub|up|dn|v|plain|cs|cb|outl|shad|stroke\w+)$/,
  /^((ch)?c[bf]pat|(ch)?shd\w*|highlight|expnd|kerning|charscalex|cgrid|lang\w+|noproof|uc|[lhd][oib]ch|fcs|ltr\w+|rtlch)$/,
  /^(deleted|revised|\w*rev(auth|dttm)\w*|\w*rsid\w*|[lr](dbl)?quote|e[mn](dash|space)|bullet|line|lbr|tab|deftab)$/,
  /^(par\w*|s|s[abl]\w*|q[lrcjn]\w*|[flr]in?|t[xql]\w*|keepn?|(no)?wid\w+|(no)?hyph\w+|(ch)?br[ds]\w+|box|outlinelevel)$/,
  /^(itap|asp\w+|faauto|adjustright|wrapdefault|contextualspace|nooverflow|ss(par|char)a?aux|view\w+|cocoa\w+)$/,
  /^(page\w*|sect\w*|sbk\w+|pg\w+|marg\w+|paper[wh]|titlepg|linex|endnhere|colsx|(header|footer)y|chpgn)$/,
  /^(\w*ftn\w*|footnote|field|fld\w+|ls|ilvl|nonshppict)$/,
];
/** The words that stand for a gap or a sign, so that the letters around them are not one word. */
const GAP =
  /^\n$|^\\((par|(nest)?cell|line|lbr\d|tab|sect|page|column|footnote|shptxt|ch[a-z]{3,4}|bullet|\w+(quote|dash|space)) )/;
const OLD_ENCODING = "an old encoding";
/** What the other words stand for. */
const CAUSES = Object.entries({
  tables: /^(trowd|cell|nestcell)$/,
  columns: /^(cols|column)$/,
  "text boxes": /^(shptxt|dptxbx|pos[xy]|absw)$/,
  "embedded files or equations": /^(object|mmath)$/i,
  comments: /^annotation$/,
  "form fields": /^formfield$/,
  "right-to-left text": /^rtl(par|doc)$/,
  [OLD_ENCODING]: /^pca?$/,
});
const OTHER = "unusual formatting";
/** A field that Word works out as it shows it, so that the file holds no result. */
const WORKED_OUT = /\\fldinst\b[^A-Z]{0,300}(EQ|SYMBOL|AUTONUM|LISTNUM|MACROBUTTON)/;
const UNDERLINED_SIGN = /\\ul\b(\\\w+|\s){0,30}[+<>]\s*[\\}]/;
const MARKS: Record<"raised" | "lowered" | "deleted" | "inserted", (text: string, next?: string) => string> = {
  raised,
  lowered,
  deleted: (text) => `[deleted: ${text}]`,
  inserted: (text) => `[inserted: ${text}]`,
};

interface State {
  place?: "raised" | "lowered";
  change?: "deleted" | "inserted";
  font?: RichFont;
  spare?: number;
  isHidden?: boolean;
  isNote?: boolean;
  within?: "apart" | "margin" | "fallback" | "label";
}

interface Words {
  text: string;
  marks: (keyof typeof MARKS)[];
  /** The plain text that follows on its line. */
  next?: string;
  /** As the file has it, if the library reads that rightly. */
  raw?: string;
}

/** RTF. Writes list labels, raised and lowered figures, tracked changes and the signs of symbol fonts as words. */
export function prepareRichText(bytes: Buffer): { bytes: Buffer; notices: string[]; passages: string[] } {
  const source = bytes.toString("latin1");
  const { fonts, usual } = fontsOf(source);
  const notices = new Set<string>();
  const causes = new Set(WORKED_OUT.test(source) || UNDERLINED_SIGN.test(source) ? [OTHER] : []);
  const pieces: (Words | { code: string })[] = [];
  const outer: State[] = [];
  // The library miscounts some lists, but most files spell out each item's label.
  const hasLabels = /\\(listtext|pntext)\b/.test(source);
  const item = { label: "", list: "", level: 0, indent: 0, isListed: false, hasBegun: false };
  const nesting = new Nesting();
  let state: State = {};
  let isInBody = false;
  let last: Words | undefined;

  function beginParagraph(): void {
    const label = item.label.trim();
    const isNumber = !/^[o\x80-\xff]$/.test(label) && /[\p{L}\d.)]/u.test(label);
    if (label) {
      const depth = nesting.depthOf({ ...item, isBullet: !isNumber });
      pieces.push({ code: asRichText(listItem(depth, isNumber ? label : "-")) });
    } else if (item.isListed) causes.add("list numbers");
    else nesting.close(item.indent);
    Object.assign(item, { label: "", hasBegun: true });
  }

  function addText(raw: string): void {
    if (state.within === "margin" && /[a-z]{2}/i.test(raw)) causes.add("page headers or footers");
    if (state.within === "margin" || state.within === "apart") pieces.push({ code: raw });
    if (state.within && state.within !== "label") return;
    const font = state.font ?? usual;
    if (isDoubtful(raw, font)) causes.add(OLD_ENCODING);
    const letters = lettersOf(raw, font, state.spare ?? 1);
    if (state.within === "label")
      item.label += font.symbols && letters.trim() && !/\d\.$/.test(letters) ? "-" : letters;
    if (state.within || letters === "") return;
    if (!item.hasBegun && letters.trim()) beginParagraph();
    const text = shownIn(font.symbols, letters);
    const marks = [state.place ?? [], state.change ?? []].flat();
    if (state.isHidden) notices.add(HIDDEN_LEFT_OUT);
    // Word splits one exponent into several groups as it is edited.
    else if (marks.length > 0 && String(last?.marks) === String(marks) && last) last.text += text;
    else {
      if (last && marks.length === 0) last.next = text;
      last = { text, marks, raw: marks.length === 0 ? asSaved(raw, font) : undefined };
      pieces.push(last);
    }
  }

  function follow(word: string, number: string | undefined): void {
    const isOn = number !== "0";
    state.isNote ||= word === "footnote";
    if (APART.test(word)) state.within = "apart";
    else if (/^(header|footer)[lrf]?$/.test(word)) state.within = "margin";
    else if (/^(listtext|pntext)$/.test(word)) {
      state.within = "label";
      item.hasBegun = false;
    } else if (/^(footnote|shptxt)$/.test(word) && state.within === "apart") state.within = undefined;
    else if (word === "ilvl") item.level = Math.min(8, Math.abs(Number(number ?? 0)));
    else if (word === "nonesttables") state.within = "fallback";
    else if (word === "plain") state = { within: state.within, spare: state.spare, isNote: state.isNote };
    else if (word === "uc") state.spare = Number(number ?? 1);
    else if (/^(super|up|sub|dn)$/.test(word))
      state.place = isOn ? (/up/.test(word) ? "raised" : "lowered") : undefined;
    else if (word === "nosupersub") state.place = undefined;
    else if (word === "deleted" || word === "revised")
      state.change = isOn ? (word === "deleted" ? word : "inserted") : undefined;
    else if (word === "v") state.isHidden = isOn;
    else if (word === "f") state.font = fonts.get(number);
    else if (/^(par|cell|line|tab|footnote)$/.test(word)) last = undefined;
    if (word === "par" || word === "cell") Object.assign(item, { label: "", hasBegun: false });
    else if (state.within === "label") item.label += /^(bullet|endash)$/.test(word) ? "-" : "";
    else if (word === "pard") Object.assign(item, { level: 0, indent: 0, isListed: false });
    else if (word === "li" && !state.within) item.indent = Number(number ?? 0);
    else if ((word === "ls" && !state.within) || word === "pn") Object.assign(item, { list: number, isListed: true });
  }

  /** Before the body come the program's settings, which are many and say nothing. */
  function judge(word: string, number: string | undefined): void {
    isInBody ||= !state.within && /^(pard?|trowd)$/.test(word);
    if (/^(pict|shp|do)$/.test(word)) notices.add(PICTURES_UNREAD);
    if (word === "ftnalt") notices.add(NOTES_RENUMBERED);
    if (word === "cols" && number === "1") return;
    const [cause] = CAUSES.find(([, words]) => words.test(word)) ?? [];
    if (cause && !(word === "trowd" && state.within)) causes.add(cause);
    else if (isInBody && !state.within && !PLAIN.some((words) => words.test(word))) causes.add(OTHER);
  }

  const tokens = new RegExp(TOKEN);
  let raw = "";
  let previous = "";
  for (let token = tokens.exec(source); token; token = tokens.exec(source)) {
    const [whole, text, word, number] = token;
    raw += text ?? "";
    if (text !== undefined) continue;
    const isFirst = previous === "{" && raw.trim() === "";
    if (raw) addText(raw);
    [raw, previous] = ["", whole];
    // Only at its start does this mark a group as one to pass over. The library drops a link's words for a later one.
    if (whole === "\\*" && !isFirst) continue;
    if (word === "bin") tokens.lastIndex += Math.max(0, Number(number ?? 0));
    if (whole === "{") outer.push({ ...state });
    else if (whole === "\\*") state.within ??= "apart";
    else if (whole === "}") {
      if (state.isNote && !outer.at(-1)?.isNote) pieces.push({ code: "\n" });
      state = outer.pop() ?? {};
    }
    // A Mac ends a paragraph with a backslash and a new line, which the library does not know in a list.
    const isEnd = /^\\[\r\n]/.test(whole);
    if (word || isEnd) follow(word ?? "par", number);
    if (word) judge(word, number);
    const isListWord = hasLabels && /^(ls|pn|pnlvl\w*)$/.test(word ?? "");
    if (isListWord) pieces.push({ code: "\\unlisted " });
    if (isListWord || (word && state.within === "label")) continue;
    // The space ends the word even where the text after it is rewritten.
    const kept = word && word !== "bin" ? `${whole.trimEnd()} ` : source.slice(token.index, tokens.lastIndex);
    pieces.push({ code: isEnd ? "\\par " : kept });
  }
  addText(raw);
  if (causes.size > 1) causes.delete(OTHER);
  if (causes.size > 0) notices.add(guessedAt("this file", [...causes]));
  const marked = ({ text, marks, next }: Words): string =>
    marks.reduce((inner, mark) => MARKS[mark](inner, next), text);
  const rewritten = pieces.map((piece) => ("code" in piece ? piece.code : (piece.raw ?? asRichText(marked(piece)))));
  const shown = pieces.map((piece) => ("code" in piece ? (GAP.test(piece.code) ? "\n" : "") : marked(piece)));
  return {
    bytes: Buffer.from(rewritten.join(""), "latin1"),
    notices: [...notices],
    passages: shown.join("").split("\n"),
  };
}
