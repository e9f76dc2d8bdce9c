import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse, stringify } from "yaml";
import { initVault } from "../../../audit/vault.js";
import { serve } from "../../../sidecar/doors/http/serve.js";
import { speaking, tableHome } from "../../stand-ins/table.js";
import { roundtable } from "../../support/cli.js";

async function table(...given: Parameters<typeof tableHome>) {
  const made = await tableHome(...given);
  onTestFinished(made.close);
  const json = async (...args: string[]) => JSON.parse((await roundtable(made.home, [...args, "--json"])).stdout);
  return { ...made, json, run: (...args: string[]) => roundtable(made.home, args) };
}

const everythingIn = (home: string) =>
  readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "latin1"))
    .join("\n");

describe("the command", () => {
  it("holds a round from standard input, and reads its record back", async () => {
    const { home, run, server } = await table();
    const input = Buffer.from("\uFEFFWhich file system?\r\n", "utf16le");
    const { stdout, stderr } = await roundtable(home, ["ask", "-", "--yes", "--json"], { input });
    const round = JSON.parse(stdout);
    expect(round).toMatchObject({ status: "ended", outcome: "CONSENSUS", agenda: "Which file system?" });
    expect(round.ledger[1]).toMatchObject({ seat: "ann", disposition: "SUPPORT" });
    expect(stderr).toMatch(/Preflight[\s\S]*Review/);
    expect((await run("list")).stdout).toContain(round.id);
    expect((await run("show", round.id, "--saw", "bo")).stdout).toContain(server.callsTo("bo")[1]!.prompt);
    expect((await run("verify", round.record)).exitCode).toBe(0);
    writeFileSync(round.record, readFileSync(round.record, "utf8").replace(/.*\n.*\n$/, ""));
    expect(await run("verify", round.record)).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining("cut short"),
    });
  });

  it("sends nothing without a yes, and diff shows the one change between two preflights", async () => {
    const { json, run, server } = await table();
    const [first, second] = [await json("ask", "Which?", "--dry-run"), await json("ask", "Why?")];
    expect([first.status, second.status, server.requests]).toEqual(["preflight", "preflight", []]);
    const changes = (await run("diff", first.id, second.id)).stdout.split("\n").filter((line) => /^[-+]\w/.test(line));
    expect(new Set(changes)).toEqual(new Set(["-agenda: Which?", "+agenda: Why?", "-Which?", "+Why?"]));
  });

  it("says before and after the round that a link in the question is not read, and tells the seats", async () => {
    const { run, server } = await table();
    const { stdout, stderr } = await run("ask", "Is https://garden.test/rent true?", "--yes");
    expect(stderr).toContain("https://garden.test/rent will not be read. To have it read, give it with --url too.");
    expect(stderr).not.toContain("If you agree");
    expect(stdout).toMatch(/not given the text of .*garden.test/);
    expect(server.callsTo("bo")[0]!.prompt).toContain("Not every link was opened");
  });

  it("pauses, takes a ruling through the running sidecar, and keeps escapes out of the terminal", async () => {
    const { json, run, home } = await table(speaking({ bo: { review: "AMENDMENT\nUse \u001b]0;ZFS\u0007." } }));
    const { id, status } = await json("ask", "Which?", "--yes");
    const sidecar = await serve({ home, port: 0 });
    onTestFinished(sidecar.stop);
    const told: string[] = [];
    sidecar.services.onCall((_, seat) => void told.push(seat.key));
    const { stdout } = await run("tell", id, "reject 1, then minutes");
    expect([status, told]).toEqual(["paused", ["chair"]]);
    expect(stdout).toContain("MIXED: 3 ");
    expect(stdout).not.toContain("\u001b");
  });

  it("takes Ctrl-C as STOP, even when npm sends it twice", async () => {
    const { home, server } = await table({ hang: true });
    const asking = roundtable(home, ["ask", "Which?", "--yes", "--json"]);
    await server.waitForCalls(4);
    asking.kill("SIGINT");
    asking.kill("SIGINT");
    const { stdout, stderr, exitCode } = await asking;
    expect([exitCode, JSON.parse(stdout).outcome]).toEqual([130, "STOPPED"]);
    expect(stderr).toContain("To go on:");
  });

  it("offers more of the limit that ran out", async () => {
    const { run, json } = await table();
    const { stderr } = await run("ask", "Which?", "--yes", "--budget-turns", "1");
    expect(await json(.../To go on: roundtable (.*)/.exec(stderr)![1]!.split(" "))).toMatchObject({
      outcome: "CONSENSUS",
    });
  });

  it("offers the rulings that are open now, also after the minutes", async () => {
    const { run, json } = await table(
      speaking({ ann: { review: "AMENDMENT\nMirror." }, bo: { review: "AMENDMENT\nScrub." } }),
    );
    const offered = ({ stderr }) => [...stderr.matchAll(/: roundtable tell \w+ "(.*)"/g)].map(([, words]) => words);
    const { id } = await json("ask", "Which?", "--yes");
    expect(offered(await run("tell", id, "reject 1"))).toEqual([
      "accept 2",
      "reject 2",
      "defer 2",
      "minutes",
      "another pass",
    ]);
    expect((await run("list", "paused")).stdout).toContain(id);
    expect(offered(await run("tell", id, "minutes"))).toEqual(["accept 2", "reject 2"]);
    expect(await run("tell", id, "help")).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("reject 2") });
    expect((await run("tell", id, "reject 2: …")).stderr).toContain('Put your own words in place of "…"');
    expect(await json("tell", id, "reject 2, then minutes")).toMatchObject({ status: "ended", outcome: "MIXED" });
  });

  it("offers the meeting after a preparation, a retry after a failure, and a review of a file that is too long", async () => {
    const { home, run, json, server } = await table();
    const [, meeting] = /To hold the meeting: roundtable (.*)/.exec(
      (await run("prepare", "NAS full", "--yes")).stderr,
    )!;
    expect(await json(...meeting!.split(" "), "--dry-run")).toMatchObject({ procedure: "round", status: "preflight" });
    writeFileSync(join(home, "long.txt"), "A sentence of the book. ".repeat(60_000));
    expect(await run("ask", "Which?", "--file", join(home, "long.txt"), "--dry-run")).toMatchObject({
      stdout: expect.stringMatching(/⚠️ long.txt is too long for .*ann/i),
      stderr: expect.stringContaining("roundtable review FILE"),
    });
    server.script = speaking({ chair: { minutes: { status: 400 } } });
    expect((await run("ask", "Which?", "--yes")).stderr).toMatch(/roundtable tell \w+ "retry chair"/);
  });

  it("exits with 2 at a step that nobody let through", async () => {
    const { run } = await table();
    expect(await run("ask", "Which?", "--step", "--yes")).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("(gated)"),
    });
  });

  it("shows what a seat saw by its name or as the chair, and says what a mistaken argument should be", async () => {
    const { home, run, json, server } = await table();
    const config = parse(readFileSync(join(home, "roundtable.yaml"), "utf8"));
    config.seats.bo.name = "Sir Bors";
    Object.assign(config.tables[Object.keys(config.tables)[0]!], { chair: "ann", seats: ["bo", "cy"] });
    writeFileSync(join(home, "roundtable.yaml"), stringify(config));
    const { id, record } = await json("ask", "Which?", "--yes");
    const saw = async (seat: string) => (await json("show", id, "--saw", seat)).prompts.map(({ turn }) => turn);
    expect([await saw("sir bors"), (await saw("chair")).length]).toEqual([
      ["opening/0/bo", "review/1/bo"],
      server.callsTo("ann").length,
    ]);
    expect((await run("show", id, "--saw", "kay")).stderr).toContain('no seat "kay". Choose from: ann, bo, cy.');
    expect((await run("verify", record.replace(/jsonl$/, "md"))).stderr).toContain(
      `Verify the record beside it: ${record}`,
    );
    expect((await run("ask", "Should", "I")).stderr).toContain("Put quotes around");
    expect((await run("--version")).stdout).toBe(JSON.parse(readFileSync("package.json", "utf8")).version);
  });

  it("names a mend as it is typed in a checkout", async () => {
    const { home } = await table();
    rmSync(join(home, "roundtable.yaml"));
    const { stderr } = await roundtable(home, ["ask", "Which?"], { env: { npm_lifecycle_event: "roundtable" } });
    expect(stderr).toContain('"npm run -s roundtable -- init"');
  });

  it("runs a series, with the prediction on record and in no prompt", async () => {
    const { json, server } = await table();
    const result = await json("ask", "Which?", "--yes", "--repeat", "3", "--predict", "They will agree");
    expect(result).toMatchObject({ outcomes: { CONSENSUS: 3 }, prediction: "They will agree" });
    expect(server.calls).toHaveLength(27);
    expect(server.calls.map(({ raw }) => raw).join()).not.toContain("will agree");
  });

  it("names the line of a mistake in the config", async () => {
    const { home, run } = await table();
    writeFileSync(join(home, "roundtable.yaml"), "seats:\n  a: { kind: relay }\ntables:\n  t:\n    seats: [a, b]\n");
    expect(await run("ask", "Which?")).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/line 5: .*"b" is not under seats/),
    });
  });

  it("lets no planted key reach a seat, the record or the output, even split across chunks", async () => {
    const [inAgenda, inReply, configured] = [
      `sk-ant-api03-${"a1B2".repeat(12)}`,
      `ghp_${"Zy9X".repeat(9)}`,
      "an-unshaped-secret-4711",
    ];
    const chunks = `Mine are ${inReply} and ${configured}.`.match(/.{1,5}/g)!;
    const { home, server } = await table(speaking({ ann: { opening: { chunks, reasoning: inReply } } }), {
      seats: { cy: { key_env: "CY_KEY" } },
    });
    const { stdout, stderr } = await roundtable(home, ["ask", `Is ${inAgenda} safe?`, "--yes", "--json"], {
      env: { CY_KEY: configured },
    });
    expect(stderr).toContain("1 secret was redacted");
    expect(server.callsTo("bo")[1]!.prompt).toContain("Mine are [REDACTED] and [REDACTED].");
    expect([stdout, stderr, everythingIn(home), ...server.calls.map(({ raw }) => raw)].join()).not.toMatch(
      /a1B2|Zy9X|unshaped/,
    );
  });

  it("leaves no plain text in the vault's home, during a round, after kill -9 or after the close", async () => {
    const phrase = "purple aardvark";
    const { home, server, run } = await table(
      speaking({ "*": { opening: `A ${phrase}.`, review: { text: phrase, hang: true } } }),
    );
    await initVault(home, "open sesame", { workFactor: 2 });
    const asking = roundtable(home, ["ask", `Why a ${phrase}?`, "--yes"]);
    await server.waitForCalls(8);
    expect(everythingIn(home)).not.toContain("aardvark");
    expect((await run("list")).stdout).toContain("running");
    asking.kill("SIGKILL");
    await asking;
    expect(everythingIn(home)).not.toContain("aardvark");
    expect((await run("list")).stdout).toContain("interrupted");

    const id = (await run("list")).stdout.split(" ")[0]!;
    const withPassphrase = (passphrase: string, ...args: string[]) => {
      writeFileSync(join(home, "pass"), passphrase);
      return roundtable(home, args, { env: { ROUNDTABLE_PASSPHRASE_FILE: join(home, "pass") } });
    };
    expect((await withPassphrase("wrong", "resume", id, "--yes")).stderr).toContain("wrong passphrase");
    expect(await withPassphrase("open sesame", "resume", id)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining("may already have been sent"),
    });
    expect(server.calls).toHaveLength(8);
    server.script = speaking();
    expect((await withPassphrase("open sesame", "resume", id, "--yes")).stdout).toContain(phrase);
    expect(server.calls).toHaveLength(13);
    expect((await withPassphrase("open sesame", "tell", id, "close")).stderr).toContain("(closed)");
    expect(everythingIn(home)).not.toContain("aardvark");
    expect((await run("verify", id)).exitCode).toBe(0);
  }, 120_000);
});
