import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { openArchive } from "../../audit/archive.js";
import { initVault, vaultIsOn } from "../../audit/vault.js";
import { verifyRecord } from "../../audit/verify.js";
import { FaultyDisk } from "../stand-ins/faulty-disk.js";

const home = "/home";
const PASSPHRASE = "plum orchard at dusk";
const PHRASE = "the quiet merger";
const summary = { plain: { status: "ended" }, text: { title: PHRASE } };
const seal = { summary, transcript: () => PHRASE };

async function vaulted() {
  const storage = new FaultyDisk();
  const disk = storage.boot();
  const archive = openArchive({ home, disk });
  const earlier = await archive.create("plain", { plain: {}, text: {} });
  await earlier.append([{ type: "said", text: "before" }]);
  await initVault(home, PASSPHRASE, { disk, workFactor: 2 });
  const writer = await archive.create("secret", summary);
  await writer.append([{ type: "said", text: PHRASE }], seal);
  await writer.close();
  return { storage, disk, archive, path: writer.path };
}

describe("the vault", () => {
  it("takes effect in a running archive, which can then list and verify but not read", async () => {
    const { disk, archive, path } = await vaulted();
    const listing = (await archive.list()).find(({ id }) => id === "secret")!;
    expect([listing.encrypted, listing.summary]).toEqual([true, { status: "ended" }]);
    expect(await verifyRecord(path, { home, disk })).toMatchObject({ ok: true, sealed: true, notices: [] });
    await expect(archive.read("secret")).rejects.toMatchObject({ code: "locked" });
    expect((await archive.read("secret", PASSPHRASE)).lines[0]).toMatchObject({ seq: 1, type: "said", text: PHRASE });
    expect((await archive.read("plain")).lines).toMatchObject([{ text: "before" }]);
  });

  it("says that a passphrase is wrong, and harms nothing", async () => {
    const { storage, disk, archive, path } = await vaulted();
    storage.files.set(path, Buffer.concat([storage.files.get(path)!, Buffer.from('{"seq":3')]));
    const before = new Map(storage.files);
    await expect(archive.reopen("secret", "wrong")).rejects.toMatchObject({
      code: "locked",
      message: expect.stringContaining("wrong passphrase"),
    });
    expect(storage.files).toEqual(before);
    expect(await disk.isLocked(path)).toBe(false);
  });

  it("goes on encrypting a resumed round, even once it is off", async () => {
    const { storage, archive } = await vaulted();
    storage.files.delete("/home/keys/vault.pub");
    const { writer } = await archive.reopen("secret", PASSPHRASE);
    await writer.append([{ type: "said", text: PHRASE }], seal);
    expect(Buffer.concat([...storage.files.values()]).toString()).not.toMatch(/merger|orchard|said.*quiet|AGE-SECRET/);
    expect((await archive.read("secret", PASSPHRASE)).lines[2]).toMatchObject({ text: PHRASE });
  });

  it("never replaces its key", async () => {
    const { storage, disk } = await vaulted();
    const before = new Map(storage.files);
    await expect(initVault(home, "another", { disk })).rejects.toMatchObject({ code: "conflict" });
    storage.files.delete("/home/keys/vault.pub");
    await expect(initVault(home, "another", { disk })).rejects.toMatchObject({ code: "locked" });
    expect(await vaultIsOn(home, disk)).toBe(false);
    await initVault(home, PASSPHRASE, { disk });
    expect(storage.files).toEqual(before);
  });

  it("refuses a new round, rather than write plain text, if its public key is damaged", async () => {
    const { storage, archive } = await vaulted();
    storage.files.set("/home/keys/vault.pub", Buffer.alloc(0));
    await expect(archive.create("next", summary)).rejects.toThrow("vault.pub is damaged");
  });

  it("names a damaged key, and another vault's record", async () => {
    const { storage, archive } = await vaulted();
    storage.files.set("/home/keys/vault.age", (await vaulted()).storage.files.get("/home/keys/vault.age")!);
    await expect(archive.read("secret", PASSPHRASE)).rejects.toThrow("another vault");
    storage.files.set("/home/keys/vault.age", Buffer.from("oops"));
    await expect(archive.read("secret", PASSPHRASE)).rejects.toThrow("Restore it from a backup");
  });
});

it("opens the stored samples of format 1, plain and encrypted", async () => {
  const archive = openArchive({ home: fileURLToPath(new URL("../samples/record-1", import.meta.url)) });
  for (const id of ["plain", "vault"]) {
    const { path, lines } = await archive.read(id, "sample");
    expect(lines.map(({ type }) => type)).toEqual(["note", "sealed", "recovered", "note", "sealed"]);
    expect(lines[3]).toMatchObject({ text: "After the crash: café" });
    expect(await verifyRecord(path)).toMatchObject({ ok: true, sealed: true });
  }
});
