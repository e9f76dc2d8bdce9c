import { createInterface } from "node:readline";

/** Models' text must not move the cursor, retitle the window or write to the clipboard. */
export const printable = (text: string): string => text.replace(/(?![\n\t])\p{Cc}/gu, "");

export const print = (text: string): void => void process.stdout.write(`${printable(text).trimEnd()}\n`);

/** Progress and questions go to standard error, so that standard output holds only the result. */
export const say = (text: string): void => void process.stderr.write(`${printable(text).trimEnd()}\n`);

export const printJson = (value: unknown): void => void process.stdout.write(`${JSON.stringify(value)}\n`);

export const isAttended = (): boolean => Boolean(process.stdin.isTTY && process.stderr.isTTY);

/** Lines that arrive this close together were pasted as one text. */
const PASTE_MS = 50;

/** What the operator types or pastes, or undefined on Ctrl-C or Ctrl-D. */
export function askOperator(question: string): Promise<string | undefined> {
  const reader = createInterface({ input: process.stdin, output: process.stderr, prompt: question });
  const lines: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  return new Promise((resolve) => {
    reader.on("line", (line) => {
      lines.push(line);
      clearTimeout(timer);
      timer = setTimeout(() => reader.close(), PASTE_MS);
    });
    reader.on("SIGINT", () => reader.close());
    reader.on("close", () => resolve(lines.length > 0 ? [...lines, reader.line].join("\n").trim() : undefined));
    reader.prompt();
  });
}
