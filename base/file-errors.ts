import { Refusal } from "./refusal.js";

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

/** Says why the system would not let a file be read or written. Any other error is passed on as it is. */
export function explain(error: unknown, action: "read" | "write", path: string): unknown {
  const refuse = (cause: string): Refusal => new Refusal("unavailable", `Cannot ${action} ${path}: ${cause}`);
  if (hasCode(error, "ENOSPC", "EDQUOT")) return refuse("the disk is full. Free some space, then try again.");
  if (hasCode(error, "EACCES", "EPERM", "EROFS")) return refuse("permission denied. Check who owns it and its folder.");
  if (hasCode(error, "EISDIR")) return refuse("it is a folder, not a file.");
  return error instanceof Error && "syscall" in error ? refuse(error.message) : error;
}
