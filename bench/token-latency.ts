// How long after the stand-in writes a token a client has all of it: through the sidecar's event stream, and straight
// from the stand-in. A token that the redactor holds back, because it may begin a secret, counts as late.
import { request } from "undici";
import { readEvents, type Served } from "../tests/support/served.js";
import { median, ms, note, percentile, report, sized } from "./support/figures.js";
import { Rig, ROUND, roundOverHttp, SEATS, whole } from "./support/rig.js";

const TOKENS = sized(100, 20);
const TOKEN_MS = 20;
const RUNS = sized(3, 1);

/** By "seat/kind": how much of the reply had arrived at each time. */
class Arrivals extends Map<string, { length: number; ms: number }[]> {
  add(key: string, length: number): void {
    if (!this.has(key)) this.set(key, []);
    this.get(key)!.push({ length, ms: Number(process.hrtime.bigint()) / 1e6 });
  }
}

async function throughSidecar(sidecar: Served): Promise<Arrivals> {
  const arrivals = new Arrivals();
  const { id } = await sidecar.convene(ROUND);
  await readEvents(await sidecar.events(id), (name, data) => {
    const { type, turn, seat, from, text, raw } = JSON.parse(data);
    const key = `${seat}/${turn?.split("/")[0]}`;
    if (name === "delta") arrivals.add(key, from + text.length);
    else if (type === "turn_finished") arrivals.add(key, raw.length);
  });
  whole(await sidecar.atRest(id));
  return arrivals;
}

async function straight(rig: Rig): Promise<Arrivals> {
  const arrivals = new Arrivals();
  const read = async (model: string): Promise<void> => {
    const body = JSON.stringify({ model, stream: true, messages: [{ role: "user", content: ROUND.agenda }] });
    const response = await request(`${rig.url}/v1/chat/completions`, { method: "POST", body });
    let length = 0;
    await readEvents(response.body, (_name, data) => {
      length += data === "[DONE]" ? 0 : (JSON.parse(data).choices[0]?.delta.content?.length ?? 0);
      arrivals.add(`${model}/opening`, length);
    });
  };
  await Promise.all(SEATS.map(read));
  return arrivals;
}

async function delays(rig: Rig, arrivals: Arrivals): Promise<number[]> {
  const { writes } = await rig.sent();
  return [...arrivals].flatMap(([key, arrived]) =>
    writes[key]!.map((write) => arrived.find(({ length }) => length >= write.length)!.ms - write.ms),
  );
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    const sidecar = await rig.serve(rig.home());
    await roundOverHttp(sidecar);
    await throughSidecar(sidecar);
    await straight(rig);
    await rig.setPace({ callMs: TOKENS * TOKEN_MS, words: TOKENS, writes: TOKENS });
    const [ours, bare]: [number[], number[]] = [[], []];
    for (let run = 0; run < RUNS; run++) {
      ours.push(...(await delays(rig, await throughSidecar(sidecar))));
      bare.push(...(await delays(rig, await straight(rig))));
    }
    const added = percentile(ours, 0.95) - percentile(bare, 0.95);
    report("Added between a seat's token and a client, at the 95th percentile", added, 25, "ms");
    for (const [name, list] of Object.entries({ "Through the sidecar": ours, "Straight from the stand-in": bare })) {
      const tail = `95th ${ms(percentile(list, 0.95))}, 99th ${ms(percentile(list, 0.99))}`;
      note(`${name}: median ${ms(median(list))}, ${tail}, of ${list.length} tokens`);
    }
    note(`Four seats at once, each with a token every ${TOKEN_MS} ms`);
  });
}
