import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { openArchive } from "../../audit/archive.js";
import { verifyRecord } from "../../audit/verify.js";
import { shippedPath } from "../../base/paths.js";
import { sayToStderr } from "../../base/progress.js";
import { findConda, installFromConda } from "../../sidecar/adapters/programs/programs.js";

const PASSPHRASE = "plum orchard café";
const PHRASE = "the quiet merger of Zanzibar";
const scratch = mkdtempSync(join(tmpdir(), "roundtable-vault-"));
const home = join(scratch, "home");
const env = { ROUNDTABLE_HOME: home, ROUNDTABLE_PASSPHRASE_FILE: "" };
const roundtable = [process.execPath, shippedPath("bin", "roundtable.js")];
const summary = { plain: { status: "ended" }, text: { title: PHRASE } };

afterAll(() => rmSync(scratch, { recursive: true }));

/** Runs a command in a pseudo-terminal, types an answer at each prompt, and gives all that the screen showed. */
async function inTerminal(command, answers) {
  const relay = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";
  const child = execa("python3", ["-c", relay, ...command], { env, reject: false, timeout: 120_000 });
  let screen = "";
  child.stdout.on("data", (chunk) => {
    screen += chunk;
    if (/(passphrase|again).*: $/.test(screen) && answers.length > 0) child.stdin.write(answers.shift());
  });
  return { exitCode: (await child).exitCode, screen };
}

function filesWith(text) {
  const paths = readdirSync(home, { recursive: true }).map((name) => join(home, name));
  return paths.filter((path) => statSync(path).isFile() && readFileSync(path).includes(text));
}

it("takes a new passphrase twice, unseen, and never replaces the key", async () => {
  const init = [...roundtable, "vault", "init"];
  expect(await inTerminal(init, ["\x03"])).toMatchObject({ exitCode: 1 });
  expect((await inTerminal(init, ["one\r", "two\r"])).screen).toContain("differ");
  const { exitCode, screen } = await inTerminal(init, [`${PASSPHRASE}x\x7f\r`, `${PASSPHRASE}\r`]);
  expect([exitCode, screen]).toEqual([0, expect.stringContaining("The vault is on.")]);
  expect(screen).not.toContain("orchard");

  const key = readFileSync(join(home, "keys", "vault.age"));
  expect((await inTerminal(init, [])).screen).toContain("on already");
  expect(readFileSync(join(home, "keys", "vault.age"))).toEqual(key);
});

it("leaves no plain text during a round, after kill -9 or after the seal", async () => {
  const script = `
    const { openArchive } = await import(${JSON.stringify(shippedPath("dist", "audit", "archive.js"))});
    globalThis.writer = await openArchive({ home: process.env.ROUNDTABLE_HOME }).create("r1", ${JSON.stringify(summary)});
    await writer.append([{ type: "asked", text: ${JSON.stringify(PHRASE)} }]);
    console.log("written");
    process.stdin.resume();`;
  const child = execa(process.execPath, ["--input-type=module", "-e", script], { env, reject: false });
  onTestFinished(() => void child.kill("SIGKILL"));
  await once(child.stdout, "data");
  expect(filesWith("Zanzibar")).toEqual([]);
  child.kill("SIGKILL");
  await child;
  expect(filesWith("Zanzibar")).toEqual([]);

  const { writer } = await openArchive({ home }).reopen("r1", PASSPHRASE);
  await writer.append([{ type: "said", text: PHRASE }], { summary, transcript: () => PHRASE });
  await writer.close();
  expect(["Zanzibar", "orchard", "AGE-SECRET-KEY"].flatMap(filesWith)).toEqual([]);
  expect(filesWith("ended")).toEqual([writer.path]);
  expect(await verifyRecord(writer.path, { home })).toMatchObject({ ok: true, sealed: true, notices: [] });
});

it("lists without the passphrase, and opens with it", async () => {
  const file = join(scratch, "passphrase.txt");
  const run = (passphrase, ...args) => {
    writeFileSync(file, passphrase);
    return execa(roundtable[0], [roundtable[1], "vault", ...args], {
      env: { ...env, ROUNDTABLE_PASSPHRASE_FILE: file },
      reject: false,
    });
  };
  expect((await run("", "list")).stdout).toMatch(/^r1 .* sealed +ended$/);
  expect(await run("wrong", "open", "r1")).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("wrong passphrase"),
  });
  const { stdout } = await run(PASSPHRASE, "open", "r1");
  expect(stdout.split("\n").map((line) => JSON.parse(line).text)).toEqual([PHRASE, PHRASE, undefined]);
});

it("writes a key and lines that the reference age program decrypts", async () => {
  const conda = findConda();
  if (!conda) throw new Error("This test installs age from conda-forge, and needs micromamba, mamba or conda.");
  const age = join(await installFromConda(conda, "age", ["age"], sayToStderr), "age");
  const identity = join(scratch, "identity.txt");
  const unwrap = [age, "--decrypt", "--output", identity, join(home, "keys", "vault.age")];
  expect(await inTerminal(unwrap, [`${PASSPHRASE}\r`])).toMatchObject({ exitCode: 0 });

  const entries = [];
  for (const line of readFileSync(await openArchive({ home }).locate("r1"), "utf8").split("\n", 2)) {
    const input = Buffer.from(JSON.parse(line).age, "base64");
    entries.push(JSON.parse((await execa(age, ["--decrypt", "--identity", identity], { input })).stdout));
  }
  expect(entries).toEqual([
    { type: "asked", text: PHRASE },
    { type: "said", text: PHRASE },
  ]);
});
