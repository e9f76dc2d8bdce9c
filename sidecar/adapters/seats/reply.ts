import { jsonOf } from "../../../base/json.js";
import { LIMITS } from "../../../base/limits.js";
import { ReasoningSplitter, splitReasoning } from "../../../base/reasoning.js";
import type { Answer, CallContext, Failure } from "../../clerk/ports/seat.js";
import { SeatError } from "./failure.js";

/** The most that one line or event may take on the wire: a whole reply, with every byte escaped. */
export const WIRE_LIMIT = 7 * LIMITS.replyBytes;

const MOST_ACTIONS = 50;
const ACTION_LENGTH = 300;

export function tooLarge(): SeatError {
  return new SeatError("too_large", `The reply passed the limit of ${LIMITS.replyBytes / 2 ** 20} MB and was stopped.`);
}

const BYTES_IN_A_TOKEN = 4;
const FIGURES = ["input", "output", "cached", "cache_written", "prompt_ms"] as const;

export type Usage = { [Name in (typeof FIGURES)[number]]?: number | null };

/** A reply as it streams in: reported as it comes, with reasoning kept apart, and never past the size limit. */
export class Reply {
  cut = false;
  readonly notes = new Set<string>();
  readonly #actions = new Set<string>();
  readonly #usage: NonNullable<Answer["usage"]> = {};
  readonly #text = { answer: "", reasoning: "" };
  #bytes = 0;
  /** How many of those the provider's last count of output took in. */
  #countedBytes = 0;
  readonly #report: CallContext["report"];
  readonly #inline = new ReasoningSplitter((type, delta) => this.#add(type, delta));

  constructor(report: CallContext["report"]) {
    this.#report = report;
  }

  get begun(): boolean {
    return this.#bytes > 0;
  }

  answer(delta: string | null | undefined): void {
    if (!delta) return;
    this.#count(delta);
    this.#inline.push(delta);
  }

  reasoning(delta: string | null | undefined): void {
    if (!delta) return;
    this.#count(delta);
    this.#add("reasoning", delta);
  }

  /** For a source that ends by giving its whole answer, which then stands in place of anything streamed. */
  conclude(text: string): void {
    if (!this.#text.answer) {
      this.answer(text);
    } else {
      if (Buffer.byteLength(text) > LIMITS.replyBytes) throw tooLarge();
      this.#text.answer = text;
    }
  }

  /** Something the seat did besides answering. */
  acted(action: string): void {
    if (this.#actions.size < MOST_ACTIONS) this.#actions.add(action.replace(/\s+/g, " ").slice(0, ACTION_LENGTH));
    else this.#actions.add("did more than is listed here");
  }

  /** Later figures replace earlier ones; a missing figure replaces nothing. */
  used(usage: Usage): void {
    for (const name of FIGURES) {
      const figure = usage[name];
      if (typeof figure === "number" && figure >= 0) this.#usage[name] = figure;
    }
    if (typeof usage.output === "number") this.#countedBytes = this.#bytes;
  }

  /** What a failure keeps. */
  salvage(): Pick<Failure, "partial" | "usage" | "notes" | "actions"> {
    const uncounted = Math.ceil((this.#bytes - this.#countedBytes) / BYTES_IN_A_TOKEN);
    const usage = {
      ...this.#usage,
      ...(uncounted > 0 && { output: (this.#usage.output ?? 0) + uncounted, estimated: true }),
    };
    return {
      ...(this.#text.answer && { partial: this.#text.answer }),
      ...(Object.keys(usage).length > 0 && { usage }),
      ...this.#remarks(),
    };
  }

  finish(underSchema = false): Answer {
    this.#inline.end();
    const parts = this.#text.reasoning ? this.#text : splitReasoning(this.#text.answer);
    let text = parts.answer.trim();
    let reasoning = parts.reasoning.trim();
    // LM Studio holds a thinking model to the schema from its first token, and so takes the whole answer for reasoning.
    if (!text && underSchema && reasoning.startsWith("{") && jsonOf(reasoning)) [text, reasoning] = [reasoning, ""];
    if (!text) throw new SeatError("empty", this.#whyEmpty(reasoning));
    return {
      ok: true,
      text,
      ...(reasoning && { reasoning }),
      ...(this.cut && { cut: true }),
      ...(Object.keys(this.#usage).length > 0 && { usage: this.#usage }),
      ...this.#remarks(),
    };
  }

  #remarks(): Pick<Answer, "notes" | "actions"> {
    return {
      ...(this.notes.size > 0 && { notes: [...this.notes] }),
      ...(this.#actions.size > 0 && { actions: [...this.#actions] }),
    };
  }

  #whyEmpty(reasoning: string): string {
    // Most providers do not show the reasoning that they spend the cap on.
    if (this.cut)
      return "The model spent its whole length cap on reasoning and gave no answer. Raise the seat's reasoning_tokens.";
    if (reasoning) return "The model reasoned but gave no answer.";
    return "The answer was empty. If this keeps happening, the prompt may be too long for the model.";
  }

  #count(delta: string): void {
    this.#bytes += Buffer.byteLength(delta);
    if (this.#bytes > LIMITS.replyBytes) throw tooLarge();
  }

  #add(type: "answer" | "reasoning", delta: string): void {
    this.#text[type] += delta;
    this.#report({ type, delta });
  }
}
