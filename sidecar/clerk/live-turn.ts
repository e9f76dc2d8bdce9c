import { LIMITS } from "../../base/limits.js";
import type { Redactor } from "../../base/redaction/redact.js";
import type { TurnView } from "../present/view.js";
import { proseOf } from "../protocol/reply.js";
import type { Progress } from "./ports/seat.js";

const DECODED_LENGTH = 50_000;

/** Streamed text is redacted when it is read, so a turn that nobody watches costs nothing. */
class Arriving {
  private unread = "";
  private text = "";
  private readonly stream: ReturnType<Redactor["stream"]>;

  constructor(redactor: Redactor) {
    this.stream = redactor.stream();
  }

  add(delta: string): void {
    if (this.text.length + this.unread.length < LIMITS.replyBytes) this.unread += delta;
  }

  read(): string {
    this.text += this.stream.push(this.unread);
    this.unread = "";
    return this.text;
  }
}

/** What has arrived of a running turn. It is never stored. */
export class LiveTurn {
  private readonly parts: Record<"answer" | "reasoning", Arriving>;
  private notice: string | undefined;

  constructor(
    private readonly redactor: Redactor,
    private readonly underSchema: boolean,
  ) {
    this.parts = { answer: new Arriving(redactor), reasoning: new Arriving(redactor) };
  }

  add(progress: Progress): void {
    this.notice = progress.type === "notice" ? this.redactor.redact(progress.text).text : undefined;
    if (progress.type !== "notice") this.parts[progress.type].add(progress.delta);
  }

  read(): NonNullable<TurnView["live"]> {
    const answer = this.parts.answer.read();
    const isJson = this.underSchema && /^\s*\{/.test(answer);
    const prose = isJson ? proseOf(answer.slice(0, DECODED_LENGTH)) : answer;
    return { answer: prose, reasoning: this.parts.reasoning.read(), notice: this.notice };
  }
}
