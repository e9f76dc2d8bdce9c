type RefusalCode = "invalid" | "too_large" | "not_found" | "forbidden" | "conflict" | "locked" | "unavailable";

/** An expected "no". Its message names the cause and the mend, and is fit to show to the user as it is. */
export class Refusal extends Error {
  override readonly name = "Refusal";
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }
}
