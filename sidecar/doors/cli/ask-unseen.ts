import { createInterface } from "node:readline";
import { Writable } from "node:stream";

/**
 * The answers to the prompts, typed without echo. There are fewer if one is left blank, and none without a terminal.
 * One reader serves them all, so that echo stays off between them and a pasted second line is not lost.
 */
export async function askUnseen(prompts: readonly string[]): Promise<string[]> {
  if (!process.stdin.isTTY) return [];
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const reader = createInterface({ input: process.stdin, output: nowhere, terminal: true, historySize: 0 });
  const lines = reader[Symbol.asyncIterator]();
  const answers: string[] = [];
  try {
    for (const prompt of prompts) {
      process.stderr.write(prompt);
      const { value, done } = await lines.next();
      process.stderr.write("\n");
      if (done || !value.trim()) break;
      answers.push(value);
    }
    return answers;
  } finally {
    reader.close();
  }
}
