// The homes in tests/samples/release-1, and a round's facts in the form in which they are kept there.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isRefusal } from "../../base/refusal.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { loadConfig } from "../../sidecar/config/load.js";
import type { RoundView } from "../../sidecar/present/view.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import type { Prompt } from "../../sidecar/protocol/events.js";
import { DEAD, HOME, World } from "./world.js";

export const RELEASE = join(import.meta.dirname, "..", "samples", "release-1");
const PASSPHRASE = "sample passphrase";

/** What the release said of one round. The folder's README describes each field. */
export interface Sample {
  name: string;
  id: string;
  record: string;
  sealed: boolean;
  reads: Facts;
  words: { export: string[]; minutes: string[] };
  steps: { command: Command; refused?: string; status: string }[];
  calls: { seat: string; kind: string; prompt: string; reply: string }[];
  ends: Facts;
}
type Facts = Awaited<ReturnType<typeof factsOf>>;

export const readJson = (...path: string[]) => JSON.parse(readFileSync(join(RELEASE, ...path), "utf8"));

export const samples: Sample[] = readdirSync(join(RELEASE, "said")).map((file) => ({
  name: basename(file, ".json"),
  ...readJson("said", file),
}));

export const sampleNamed = (wanted: string): Sample => samples.find(({ name }) => name === wanted)!;

export function hashOf({ messages, schema, max_tokens }: Prompt): string {
  const sent = [messages.map(({ role, content }) => [role, content]), schema ?? null, max_tokens ?? null];
  return createHash("sha256").update(JSON.stringify(sent)).digest("hex").slice(0, 16);
}

/** A seat is called only at the address that its round recorded, and every sample has the same stand-ins. */
function recordedSeats() {
  const [opened] = readFileSync(join(RELEASE, sampleNamed("question-preflight").record), "utf8").split("\n");
  const seats: { key: string; destination: string }[] = JSON.parse(opened!).setup.seats;
  return Object.fromEntries(seats.map(({ key, destination }) => [key, { destination }]));
}

/** Today's clerk on a copy of the sample's home. Each seat gives the replies that it gave the release, in order. */
export async function reopen({ id, record, calls }: Sample): Promise<World> {
  const traits = recordedSeats();
  const replies = Object.keys(traits).map((key) => [key, calls.filter(({ seat }) => seat === key)] as const);
  const left = new Map(replies);
  const world = new World({
    keys: Object.keys(traits),
    traits,
    seats: loadConfig(join(RELEASE, "home")).seats,
    script: ({ seat }) => left.get(seat)?.shift()?.reply ?? DEAD,
  });
  // A relayed turn has a deadline, so the samples are taken up on the day that they were made.
  const [opened] = readFileSync(join(RELEASE, record), "utf8").split("\n");
  world.clock.time = Date.parse(JSON.parse(opened!).time);
  const home = record.split("/")[0]!;
  for (const folder of ["audit", "keys"]) {
    for (const name of readdirSync(join(RELEASE, home, folder))) {
      world.storage.files.set(join(HOME, folder, name), readFileSync(join(RELEASE, home, folder, name)));
    }
  }
  world.id = id;
  if (home === "vault") await world.clerk.unlock(id, PASSPHRASE, OPERATOR);
  return world;
}

export function codeOf(error: unknown): string {
  if (isRefusal(error)) return error.code;
  throw error;
}

const ledgerOf = ({ ledger }: RoundView) =>
  ledger.map(({ seat, disposition, supports }) => [seat, disposition, ...supports].join(" "));

export async function factsOf({ clerk, id }: World) {
  const view = await clerk.view(id, OPERATOR);
  const open = await clerk.view(id, { ...OPERATOR, audience: "public" });
  const turns = view.turns.map(async ({ turn, seat, kind, pass, status, label }) => {
    const prompt = await clerk.prompt(id, turn, OPERATOR).then(hashOf, (error) => codeOf(error) && "-");
    return [seat, kind, pass, status, label, prompt].join(" ");
  });
  return {
    status: view.status,
    outcome: view.outcome,
    ledger: ledgerOf(view),
    items: view.items.map((item) => [item.id, item.seat, item.kind, item.ruling?.ruling ?? "open"].join(" ")),
    versions: view.versions,
    turns: (await Promise.all(turns)).sort(),
    public: { outcome: open.outcome, ledger: ledgerOf(open) },
  };
}
