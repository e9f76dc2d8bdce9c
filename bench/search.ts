// Searching 10,000 rounds over HTTP. They are copies of one round whose replies have a vocabulary like real prose.
import { copyFileSync, linkSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { indexPath } from "../audit/paths.js";
import type { RoundList } from "../sidecar/clerk/round-list.js";
import { seeded } from "../tests/support/seeded.js";
import { alternate, ms, note, report, sized, timed, usageOf } from "./support/figures.js";
import { Rig, ROUND } from "./support/rig.js";

const ROUNDS = sized(10_000, 50);
/** A round of four seats and 5,000 words has about this many different ones. */
const VOCABULARY = 1200;
const UNREAD = sized(200, 10);

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    const below = seeded("words");
    const word = (): string => Array.from({ length: 4 + below(6) }, () => "etaoinshrdlucmfwypgb"[below(20)]).join("");
    const files = [{ name: "words.txt", text: `${Array.from({ length: VOCABULARY }, word).join(" ")} Café` }];
    const home = rig.home();
    const first = await rig.serve(home);
    const { record } = await first.atRest((await first.convene({ ...ROUND, files })).id);
    const copy = (index: number): string => join(dirname(record), `2025-01-01-stored${index}.jsonl`);
    for (let index = 0; index < UNREAD; index++) linkSync(record, copy(index));
    const indexing = await timed(() => first.ask("/api/rounds?q=cafe"));
    await first.stop();
    for (let index = UNREAD; index < ROUNDS - 1; index++) {
      linkSync(record, copy(index));
      copyFileSync(indexPath(record), indexPath(copy(index)));
    }

    const sidecar = await rig.serve(home);
    const search = (q: string, total: number) => async () => {
      const found = await sidecar.ask<RoundList>(`/api/rounds?q=${q}`);
      if (found.total !== total) throw new Error(`"${q}" found ${found.total} rounds, not ${total}.`);
    };
    const cold = await timed(search("cafe", ROUNDS));
    const times = await alternate(7, {
      "a word that none holds": search("zeppelin", 0),
      "a word late in all": search("cafe", ROUNDS),
      "three words": search("cafe+replica+outcome", ROUNDS),
      listing: search("", ROUNDS),
    });
    const { cpuMs } = usageOf(sidecar.pid);
    await alternate(7, { search: search("cafe+replica+outcome", ROUNDS) });
    const processorMs = (usageOf(sidecar.pid).cpuMs - cpuMs) / 7;
    const { listing, ...searches } = times;
    for (const [label, time] of Object.entries(searches)) report(`${ROUNDS} rounds, ${label}`, time, 200, "ms");
    note(`Medians of 7. Listing them alone takes ${ms(listing)}, and the first search after a start ${ms(cold)}`);
    note(`A search for three words takes ${ms(processorMs)} of processor time`);
    note(`A round is indexed once, at the next search, in ${ms(indexing / UNREAD)}`);
    const kilobytes = readFileSync(indexPath(record)).length / 1000;
    note(
      `Its index has ${kilobytes.toFixed(1)} KB; the sidecar's peak is ${usageOf(sidecar.pid).megabytes.toFixed(0)} MB`,
    );
  });
}
