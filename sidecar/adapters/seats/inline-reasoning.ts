const OPEN = "<think>";
const CLOSE = "</think>";

type Emit = (type: "answer" | "reasoning", text: string) => void;

/**
 * Ports the `<think>` blocks that lead a streamed reply from the answer, wherever the chunks are cut.
 * A tag further on is the answer's own text: a model may be explaining such tags.
 */
export class InlineReasoning {
  #place: "before" | "inside" | "answer" = "before";
  #held = "";
  readonly #emit: Emit;

  constructor(emit: Emit) {
    this.#emit = emit;
  }

  push(chunk: string): void {
    let rest = this.#held + chunk;
    this.#held = "";
    while (rest && this.#place !== "answer") rest = this.#place === "before" ? this.#before(rest) : this.#inside(rest);
    if (rest) this.#emit("answer", rest);
  }

  end(): void {
    if (this.#held) this.#emit(this.#place === "inside" ? "reasoning" : "answer", this.#held);
    this.#held = "";
  }

  #before(text: string): string {
    const start = text.trimStart();
    if (start.startsWith(OPEN)) {
      this.#place = "inside";
      return start.slice(OPEN.length);
    }
    if (OPEN.startsWith(start)) {
      this.#held = start;
      return "";
    }
    this.#place = "answer";
    return start;
  }

  #inside(text: string): string {
    const close = text.indexOf(CLOSE);
    if (close >= 0) {
      if (close > 0) this.#emit("reasoning", text.slice(0, close));
      this.#place = "before";
      return text.slice(close + CLOSE.length);
    }
    const bracket = text.lastIndexOf("<");
    const sure = bracket >= 0 && CLOSE.startsWith(text.slice(bracket)) ? bracket : text.length;
    if (sure > 0) this.#emit("reasoning", text.slice(0, sure));
    this.#held = text.slice(sure);
    return "";
  }
}

/** Some chat templates put the opening tag in the prompt, so the reply has only the closing one, on its own line. */
export function splitAtLoneClose(text: string): { reasoning: string; answer: string } | undefined {
  const close = text.indexOf(`\n${CLOSE}\n`);
  if (close < 0) return undefined;
  const reasoning = text.slice(0, close);
  const insideCode = reasoning.split("```").length % 2 === 0;
  if (insideCode || reasoning.includes(OPEN)) return undefined;
  return { reasoning, answer: text.slice(close + CLOSE.length + 2) };
}
