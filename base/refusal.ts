export type RefusalCode = "invalid" | "too_large" | "not_found" | "forbidden" | "conflict" | "locked" | "unavailable";

/** An expected "no". Its message names the cause and the mend, and is fit to show to the user as it is. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}

export const isRefusal = (error: unknown): error is Refusal => error instanceof Refusal;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
