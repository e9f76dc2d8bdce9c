import { messageOf } from "../../../base/refusal.js";
import type { FailureCause, SeatRequest } from "../../clerk/ports/seat.js";
import { withoutSecrets } from "./secrets.js";

interface Details {
  /** The other side's own words. They are quoted only after secrets and any echo of the prompt are taken out. */
  said?: string;
  wakesAt?: number;
  /** Present if the same call may well succeed later. A `busy` server is worth more tries than one that failed. */
  retry?: { afterMs?: number; busy?: boolean };
  /** The error response that this stands for. */
  response?: { status: number; said: string };
}

/** How a seat's inner code gives up. `settle` turns it into the value that the seat returns. */
export class SeatError extends Error {
  override readonly cause: FailureCause;
  readonly details: Details;

  constructor(cause: FailureCause, message: string, details: Details = {}) {
    super(message);
    this.cause = cause;
    this.details = details;
  }
}

export function asSeatError(error: unknown): SeatError {
  if (error instanceof SeatError) return error;
  return new SeatError("provider_error", "The call failed unexpectedly.", { said: messageOf(error) });
}

const QUOTE_LENGTH = 300;

/** One line for the operator that holds no secret and no part of the prompt. */
export function describe(error: unknown, secrets: readonly string[], request?: SeatRequest): string {
  const { message, details } = asSeatError(error);
  const own = withoutSecrets(message, secrets);
  const said = withoutSecrets(details.said ?? "", secrets).trim();
  const shown = said.slice(0, QUOTE_LENGTH);
  if (!shown) return own;
  if (request && echoes(shown, request)) return `${own} Its own words are left out, as they repeat the prompt.`;
  return `${own} It said: ${shown.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ")}${said.length > shown.length ? "…" : ""}`;
}

const ECHO_LENGTH = 24;

/** Validation errors often quote the request, and the prompt may be private. */
function echoes(said: string, { messages }: SeatRequest): boolean {
  for (let start = 0; start + ECHO_LENGTH <= said.length; start += 4) {
    const stretch = said.slice(start, start + ECHO_LENGTH);
    if (messages.some(({ content }) => content.includes(stretch))) return true;
  }
  return false;
}

/** For `inspect`: what a check that needs no network finds wrong, if anything. */
export function problemOf(check: () => unknown): { problem?: string } {
  try {
    check();
    return {};
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
