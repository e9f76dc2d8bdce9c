// What an API seat adds to a call: its processor time beside a bare HTTP request for the same stream, in the same run.
import { Agent, request } from "undici";
import { startModelServer } from "../tests/stand-ins/model-server.js";
import { seatFrom } from "../tests/stand-ins/seat-harness.js";

const PATHS = { openai: "/v1/chat/completions", anthropic: "/v1/messages", ollama: "/api/chat" } as const;
const CHUNKS = 100;
const SAMPLES = 200;
const AT_ONCE = 200;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** The two take turns, so that a busy machine slows both alike. */
async function compare(label: string, samples: number, ...pair: (() => Promise<unknown>)[]): Promise<void> {
  const times = pair.map((): number[] => []);
  for (let sample = 0; sample < samples; sample++) {
    for (const [index, work] of pair.entries()) times[index]!.push(await timed(work));
  }
  const [seat = 0, bare = 0] = times.map((list) => list.sort((first, second) => first - second)[samples >> 1]);
  console.log(`${label}: seat ${seat.toFixed(2)} ms, bare ${bare.toFixed(2)} ms, ratio ${(seat / bare).toFixed(2)}`);
}

export async function run(): Promise<void> {
  const dispatcher = new Agent();
  const prompt = "A question. ".repeat(300);
  const body = JSON.stringify({ model: "stand-in", messages: [{ role: "user", content: prompt }] });
  console.log(
    `Median processor time for a reply of ${CHUNKS} chunks. Both columns include the stand-in server's own work.`,
  );
  for (const kind of ["openai", "anthropic", "ollama"] as const) {
    const server = await startModelServer({ chunks: Array(CHUNKS).fill("word ") });
    const { ask, progress } = await seatFrom(server.seat(kind));
    const seat = async () => {
      const answer = await ask(prompt);
      if (!answer.ok) throw new Error(answer.message);
      progress.length = 0;
    };
    const bare = async () =>
      (await request(server.url + PATHS[kind], { method: "POST", body, dispatcher })).body.text();
    const many = (work: () => Promise<unknown>) => () => Promise.all(Array.from({ length: AT_ONCE }, work));
    await compare(`${kind}, one call`, SAMPLES, seat, bare);
    await compare(`${kind}, ${AT_ONCE} at once`, 3, many(seat), many(bare));
    await server.close();
  }
}
