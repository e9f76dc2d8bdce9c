import { describe, expect, it } from "vitest";
import { initVault } from "../../audit/vault.js";
import { agent, guest, OPERATOR } from "../../sidecar/clerk/callers.js";
import { HANG, HOME, saying, World } from "../support/world.js";

const PUBLIC = { ...OPERATOR, audience: "public" } as const;
const FILLER = "Nothing much is said in this sentence. ".repeat(40);

const found = async ({ clerk }: World, q: string, caller = OPERATOR) =>
  (await clerk.list(caller, { q })).rounds.map(({ id }) => id);

const holding = ({ storage }: World, text: string) =>
  [...storage.files].filter(([path, bytes]) => `${path}${bytes}`.toLowerCase().includes(text)).map(([path]) => path);

describe("search", () => {
  it("finds any word of a round, whatever its accents and case", async () => {
    const opening = `${FILLER}Meet at the Café in Łódź, Hauptstraße 5. 请使用ZFS文件系统。 ΟΔΌΣ C++ 192.168.7.20`;
    const world = new World({ script: saying({ ann: { opening } }), traits: { ann: { contextTokens: 128_000 } } });
    const { id } = await world.convene({ files: [{ name: "plan.txt", text: `${FILLER.repeat(90)}Zeppelin` }] });
    world.script = saying();
    await world.convene({ agenda: "OpenSomething else?" });
    for (const q of [
      "cafe",
      "CAFÉ",
      "lodz",
      "hauptstrasse",
      "文件",
      "zfs",
      "οδος",
      "c++",
      "192.168.7.20",
      "zepp",
      "meet plan.txt",
    ])
      expect([q, await found(world, q)]).toEqual([q, [id]]);
    for (const q of ["cafeteria", "cafe else", "turn_finished", '" OR *', "eppelin"])
      expect([q, await found(world, q)]).toEqual([q, []]);
    expect(await found(world, "something")).toEqual([world.id]);
  });

  it("finds a round by its procedure's name", async () => {
    const world = new World();
    const parley = await world.convene({ procedure: "parley", go: false });
    const review = await world.convene({ procedure: "review", go: false, files: [{ name: "a.md", text: "Words." }] });
    expect([await found(world, "Parley"), await found(world, "Document review")]).toEqual([[parley.id], [review.id]]);
  });

  it("follows a round as it grows, across restarts, and survives a damaged index or a full disk", async () => {
    const world = new World();
    const { id } = await world.convene({ go: false });
    expect(await found(world, "walrus")).toEqual([]);
    world.script = saying({ bo: { opening: `${FILLER}A walrus.` } });
    await world.command("go");
    world.restart();
    expect(await found(world, "walrus")).toEqual([id]);
    world.storage.files.set(world.recordPath.replace(".jsonl", ".index"), Buffer.from("{"));
    world.storage.freeBytes = 0;
    world.restart();
    expect(await found(world, "walrus")).toEqual([id]);
  });

  it("finds private words for the operator alone, and gives a public reader no path", async () => {
    const world = new World({ table: { memory: true }, passages: [{ text: "My narwhal.", source: "diary" }] });
    const { id } = await world.convene();
    expect([await found(world, "narwhal"), await found(world, "narwhal", PUBLIC)]).toEqual([[id], []]);
    expect(JSON.stringify([await world.clerk.list(PUBLIC), await world.clerk.view(id, PUBLIC)])).not.toContain(HOME);
  });

  it("never indexes the vault, and says that it did not look", async () => {
    const world = new World();
    await initVault(HOME, "a few words", { disk: world.disk, workFactor: 2 });
    await world.convene({ agenda: "Where is the grail?", go: false });
    expect(await world.clerk.list(OPERATOR, { q: "grail" })).toMatchObject({ total: 0, unsearched: 1 });
    expect(holding(world, "grail")).toEqual([]);
  });
});

describe("removing", () => {
  it("leaves no byte of the round, and no other round is touched", async () => {
    const world = new World();
    const kept = await world.convene();
    const { id } = await world.convene({
      agenda: "Sell the quokka?",
      files: [{ name: "a", text: `${FILLER.repeat(3)}quokka` }],
    });
    await found(world, "quokka");
    world.storage.files.set(`${world.recordPath.replace(".jsonl", ".md")}.draft.tmp`, Buffer.from("quokka"));
    expect(holding(world, "quokka")).toHaveLength(4);
    const twice = await Promise.allSettled([world.clerk.remove(id, OPERATOR), world.clerk.remove(id, OPERATOR)]);
    expect(twice).toMatchObject([{ value: { removed: id, rounds: [] } }, { reason: { code: "not_found" } }]);
    expect([holding(world, "quokka"), await found(world, "quokka"), await found(world, "")]).toEqual([
      [],
      [],
      [kept.id],
    ]);
    await expect(world.clerk.command(id, { type: "pass" }, OPERATOR)).rejects.toMatchObject({ code: "not_found" });
  });

  it("names the follow-ups that quote it, and leaves them", async () => {
    const world = new World();
    const first = await world.convene({ agenda: "Sell the quokka?" });
    const second = await world.convene({ agenda: "For how much?", follows: first.id });
    expect((await world.clerk.remove(first.id, OPERATOR)).rounds).toMatchObject([{ id: second.id }]);
    await world.clerk.remove(second.id, OPERATOR);
    expect(holding(world, "quokka")).toEqual([]);
  });

  it("refuses another's round and a running one", async () => {
    const world = new World({ script: HANG });
    const { id } = await world.convene();
    for (const caller of [guest("kim"), agent("mcp")])
      await expect(world.clerk.remove(id, caller)).rejects.toMatchObject({ code: "forbidden" });
    await expect(world.clerk.remove(id, OPERATOR)).rejects.toThrow("Stop it");
    expect(world.open).toHaveLength(4);
    await world.command("stop");
    await world.clerk.remove(id, OPERATOR);
    expect(await found(world, "")).toEqual([]);
  });

  it("takes a damaged record, and one in the vault without the passphrase", async () => {
    const world = new World();
    const damaged = await world.convene();
    world.storage.files.set(world.recordPath, Buffer.from("not a record\n"));
    await initVault(HOME, "a few words", { disk: world.disk, workFactor: 2 });
    const secret = await world.convene({ go: false });
    for (const { id } of [damaged, secret]) await world.clerk.remove(id, OPERATOR);
    expect(holding(world, `${HOME}/audit`)).toEqual([]);
    await expect(world.clerk.view(secret.id, OPERATOR)).rejects.toMatchObject({ code: "not_found" });
  });

  it("clears the caller's unsent preflights in one step, closed ones too", async () => {
    const world = new World();
    const sent = await world.convene();
    const waiting = await world.convene({ go: false, files: [{ name: "a", text: "quokka" }] });
    const closed = await world.convene({ go: false });
    await world.command("close");
    const kims = await world.convene({ go: false }, guest("kim"));
    expect(await world.clerk.removeUnsent(guest("kim"))).toEqual({ removed: [kims.id] });
    expect((await world.clerk.list(OPERATOR)).unsent).toBe(2);
    expect(await world.clerk.removeUnsent(OPERATOR)).toEqual({ removed: [closed.id, waiting.id] });
    expect([holding(world, "quokka"), await found(world, "")]).toEqual([[], [sent.id]]);
  });
});
