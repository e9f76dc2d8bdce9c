// The benchmarks' model server. Unlike the tests' stand-in it keeps no requests and can answer without streaming, and
// it runs in a process of its own. It takes its pace from its parent, and ends with it.
import type { ServerResponse } from "node:http";
import { serveOnLoopback } from "../../tests/stand-ins/loopback.js";
import { dialects } from "../../tests/stand-ins/model-dialects.js";
import { kindOf, type TurnKind } from "../../tests/stand-ins/table.js";
import { proseTokens } from "./prose.js";

export interface Pace {
  /** From a request's arrival to its reply's last byte. */
  callMs: number;
  /** Other times, by "seat/kind". */
  exceptions?: Record<string, number>;
  words: number;
  /** A streamed reply has one event for each word, sent in this many evenly spaced writes. */
  writes: number;
  /** A streamed reply is one event, at the end, as a reply that is not streamed is. */
  whole?: boolean;
}

export interface Sent {
  calls: number;
  /** For the latest streamed reply of each "seat/kind": its length after each write, and the system clock's time. */
  writes: Record<string, { length: number; ms: number }[]>;
}

const LEADS: Partial<Record<TurnKind, string>> = {
  review: "SUPPORT A\n",
  check: "NO ERRORS\n",
  minutes: "## Recommendation\n",
};
const PEER_RANKING = "\n\nFINAL RANKING:\n1. Response A\n2. Response B\n3. Response C\n4. Response D";

const dialect = dialects.openai("stand-in");
const frames = new Map<string, string>();
const sent: Sent = { calls: 0, writes: {} };
let pace: Pace;

const now = (): number => Number(process.hrtime.bigint()) / 1e6;
const at = (time: number, work: () => void) => (time <= now() ? work() : setTimeout(work, Math.ceil(time - now())));

function frameOf(token: string): string {
  if (!frames.has(token)) frames.set(token, dialect.answer(token));
  return frames.get(token)!;
}

function peerKind(prompt: string): TurnKind {
  if (prompt.startsWith("You are the Chairman")) return "minutes";
  return prompt.includes("FINAL RANKING:") ? "review" : "opening";
}

function stream(response: ServerResponse, tokens: string[], due: (share: number) => number, key: string): void {
  const writes = pace.whole ? 1 : pace.writes;
  const log: Sent["writes"][string] = [];
  sent.writes[key] = log;
  response.writeHead(200, { "content-type": dialect.contentType }).write(dialect.begin());
  const upTo = (write: number): number => Math.round((tokens.length * write) / writes);
  const send = (write: number): void => {
    const batch = tokens.slice(upTo(write - 1), upTo(write));
    const bytes = pace.whole ? dialect.answer(batch.join("")) : batch.map(frameOf).join("");
    log.push({ length: (log.at(-1)?.length ?? 0) + batch.join("").length, ms: now() });
    if (write === writes) {
      response.end(bytes + dialect.end({ text: "", finish: "stop", usage: { input: 1, output: tokens.length } }));
    } else {
      response.write(bytes);
      at(due((write + 1) / writes), () => send(write + 1));
    }
  };
  at(due(1 / writes), () => send(1));
}

function answer(raw: string, response: ServerResponse, arrived: number): void {
  const body = JSON.parse(raw);
  const prompt = body.messages.at(-1).content;
  const kind = body.stream ? kindOf({ prompt }) : peerKind(prompt);
  const key = `${body.model}/${kind}`;
  const callMs = pace.exceptions?.[key] ?? pace.callMs;
  const [first, ...rest] = proseTokens(sent.calls++, pace.words);
  const tokens = [(LEADS[kind] ?? "") + first, ...rest];
  if (body.stream) {
    stream(response, tokens, (share) => arrived + callMs * share, key);
  } else {
    const content = tokens.join("") + (kind === "review" ? PEER_RANKING : "");
    const whole = JSON.stringify({ choices: [{ message: { role: "assistant", content } }] });
    at(arrived + callMs, () => response.writeHead(200, { "content-type": "application/json" }).end(whole));
  }
}

const { url } = await serveOnLoopback((request, response) => {
  const arrived = now();
  const chunks: Buffer[] = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    if (request.url === "/v1/chat/completions") answer(Buffer.concat(chunks).toString(), response, arrived);
    else response.writeHead(404).end();
  });
});

process.on("disconnect", () => process.exit());
process.on("message", (message: { pace?: Pace }) => {
  pace = message.pace ?? pace;
  process.send?.(sent);
});
process.send?.(url);
