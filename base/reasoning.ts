/** How models mark their reasoning, in lower case. */
const BLOCKS: readonly { open: string; close: string }[] = [
  ...["think", "thinking", "thought", "thoughts", "reasoning", "scratchpad", "seed:think", "mm:think"].map((tag) => ({
    open: `<${tag}>`,
    close: `</${tag}>`,
  })),
  { open: "[think]", close: "[/think]" }, // Mistral
  { open: "◁think▷", close: "◁/think▷" }, // Kimi
  { open: "<|channel>thought", close: "<channel|>" }, // Gemma
  { open: "<|channel|>analysis<|message|>", close: "<|channel|>final<|message|>" }, // gpt-oss
  { open: "<|start_thinking|>", close: "<|end_thinking|>" }, // Command
  { open: "<|begin_of_thought|>", close: "<|end_of_thought|>" }, // OpenThinker
];
/** Enough of a line's start and end to tell whether a mark on it is quoted. */
const EDGE_LENGTH = 16;

/** Unlike `toLowerCase`, this keeps every index. */
const lower = (text: string): string => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());

/** Follows a text as it comes, to tell whether the place reached is in a fence or a quotation. */
class Place {
  #fence = "";
  #start = "";
  #end = "";

  pass(text: string): void {
    for (const [index, part] of text.split("\n").entries()) {
      if (index > 0) this.#endLine();
      this.#start += part.slice(0, EDGE_LENGTH - this.#start.length);
      this.#end = (this.#end + part).slice(-EDGE_LENGTH);
    }
  }

  get fenced(): boolean {
    return this.#fenceAfterLine() !== "";
  }

  get quoted(): boolean {
    return /^\s*>/.test(this.#start) || /(?:^|[\s(:])[`"'“‘„«「]{1,2}$/.test(this.#end);
  }

  #fenceAfterLine(): string {
    const [, marks, rest = ""] = /^\s*(`{3,}|~{3,})(.*)/.exec(this.#start) ?? [];
    if (!marks || rest.includes("`")) return this.#fence;
    if (!this.#fence) return marks;
    return marks.startsWith(this.#fence) && !rest.trim() ? "" : this.#fence;
  }

  #endLine(): void {
    this.#fence = this.#fenceAfterLine();
    this.#start = "";
    this.#end = "";
  }
}

interface OpenBlock {
  close: string;
  place: Place;
  /** All from the first closing mark in a fence, which is the real one if that fence is never closed. */
  doubted?: string;
}

type Emit = (type: "answer" | "reasoning", text: string) => void;

/**
 * Parts the reasoning blocks that lead a reply from the answer, wherever the chunks are cut. A mark further on is the
 * answer's own text, and a closing mark that the reasoning quotes closes nothing.
 */
export class ReasoningSplitter {
  #answering = false;
  #block: OpenBlock | undefined;
  #held = "";
  readonly #emit: Emit;

  constructor(emit: Emit) {
    this.#emit = (type, text) => text && emit(type, text);
  }

  push(chunk: string): void {
    const text = this.#held + chunk;
    const lowered = this.#answering ? "" : lower(text);
    this.#held = "";
    let at = 0;
    while (at < text.length && !this.#answering) {
      at = this.#block ? this.#inside(this.#block, text, lowered, at) : this.#before(text, lowered, at);
    }
    this.#emit("answer", text.slice(at));
  }

  end(): void {
    const { close = "", doubted = "", place } = this.#block ?? {};
    const rest = doubted + this.#held;
    if (doubted && place?.fenced) this.#emit("answer", rest.slice(close.length).trimStart());
    else this.#emit(place ? "reasoning" : "answer", rest);
    this.#block = undefined;
    this.#held = "";
  }

  #before(text: string, lowered: string, at: number): number {
    const start = text.length - text.slice(at).trimStart().length;
    const block = BLOCKS.find(({ open }) => lowered.startsWith(open, start));
    if (block) {
      this.#block = { close: block.close, place: new Place() };
      return start + block.open.length;
    }
    this.#answering = !BLOCKS.some(({ open }) => open.startsWith(lowered.slice(start)));
    if (this.#answering) return start;
    this.#held = text.slice(start);
    return text.length;
  }

  #inside(block: OpenBlock, text: string, lowered: string, at: number): number {
    const found = lowered.indexOf(block.close, at);
    if (found < 0) {
      let sure = Math.max(at, text.length - block.close.length + 1);
      while (!block.close.startsWith(lowered.slice(sure))) sure++;
      this.#think(block, text.slice(at, sure));
      this.#held = text.slice(sure);
      return text.length;
    }
    this.#think(block, text.slice(at, found));
    const after = found + block.close.length;
    const { fenced, quoted } = block.place;
    if (fenced && !quoted) block.doubted ??= "";
    if (fenced || quoted) {
      this.#think(block, text.slice(found, after));
    } else {
      this.#emit("reasoning", block.doubted ?? "");
      this.#block = undefined;
    }
    return after;
  }

  #think(block: OpenBlock, text: string): void {
    block.place.pass(text);
    if (block.doubted === undefined) this.#emit("reasoning", text);
    else block.doubted += text;
  }
}

export interface Parts {
  reasoning: string;
  answer: string;
}

const literal = (text: string): string => text.replace(/[[\]|]/g, "\\$&");
const OPENING = new RegExp(BLOCKS.map(({ open }) => literal(open)).join("|"), "i");
const CLOSING = new RegExp(BLOCKS.map(({ close }) => literal(close)).join("|"), "gi");
/** A text that shows more closing marks than this is about them. */
const MOST_SHOWN_MARKS = 20;
/** JSON, a heading or a line of capitals, such as a vote. Thought begins with none of them. */
const BEGINS_AS_ANSWER = /^\s*(?:[{#]|[^\p{Ll}\p{Lo}\n]{0,20}[A-Z]{4}[^\p{Ll}\p{Lo}\n]{0,80}\n)/u;

/** Parts a text at a closing mark that nothing opened, if it stands as a model puts one: unquoted, ending a thought. */
export function atLoneClose(text: string): Parts | undefined {
  const opened = text.search(OPENING);
  const place = new Place();
  let passed = 0;
  let seen = 0;
  let inQuotation = false;
  for (const { 0: close, index } of text.slice(0, opened < 0 ? undefined : opened).matchAll(CLOSING)) {
    if (++seen > MOST_SHOWN_MARKS) break;
    const since = text.slice(passed, index);
    passed = index;
    place.pass(since);
    for (const [mark] of since.matchAll(/\n\n|(?<![\d\\])["“”„«»`]/g)) inQuotation = mark !== "\n\n" && !inQuotation;
    const answer = text.slice(index + close.length);
    const endsLine = /^[ \r]{0,2}\n/.test(answer);
    const before = text[index - 1] ?? "\n";
    const placed = /[\n.!?…。！？]/.test(before) ? endsLine || /^\S/.test(answer) : endsLine && /\p{L}/u.test(before);
    if (placed && !inQuotation && !place.fenced && !place.quoted) {
      return { reasoning: text.slice(0, index).trim(), answer: answer.trim() };
    }
  }
  return undefined;
}

/**
 * A whole reply's reasoning and answer. An unclosed block leaves no answer. Some chat templates put the opening mark in
 * the prompt, so that the reply has only the closing one.
 */
export function splitReasoning(reply: string): Parts {
  const parts = { reasoning: "", answer: "" };
  const splitter = new ReasoningSplitter((type, text) => {
    parts[type] += text;
  });
  splitter.push(reply);
  splitter.end();
  const lone = parts.reasoning || BEGINS_AS_ANSWER.test(parts.answer) ? undefined : atLoneClose(parts.answer);
  return lone?.answer ? lone : { reasoning: parts.reasoning.trim(), answer: parts.answer.trim() };
}
