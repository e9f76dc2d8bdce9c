import { cpSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { expect, it } from "vitest";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { keysPath, readKeys, storeKey } from "../../sidecar/config/keys.js";
import { configPath } from "../../sidecar/config/load.js";
import { speaking } from "../stand-ins/table.js";
import { homeWithDoors } from "../support/home-with-doors.js";

const KEY = "plain-words-that-open-a-door";

async function open(seats: object = {}) {
  const doors = await homeWithDoors(speaking(), { seats });
  const { clerk } = doors.services;
  const path = configPath(doors.home);
  const convene = (agenda = "Why?") => clerk.convene({ agenda }, OPERATOR);
  return {
    ...doors,
    convene,
    edit: (from: string | RegExp, to: string) => writeFileSync(path, readFileSync(path, "utf8").replace(from, to)),
    async sit(agenda?: string) {
      const { id } = await convene(agenda);
      await clerk.command(id, { type: "go" }, OPERATOR);
      return clerk.atRest(id, OPERATOR);
    },
  };
}

it("uses an edit in the next round, and at every door", async () => {
  const { edit, sit, server, openai } = await open();
  await sit();
  edit("model: ann", "model: anne");
  edit("  main:", "  renamed:");
  expect((await sit()).notices).toEqual([]);
  expect(server.callsTo("anne").length).toBeGreaterThan(0);
  expect((await openai.models.list()).data.map(({ id }) => id)).toEqual(["renamed"]);
});

it("keeps the last good config through a bad edit, and names its line until it is mended", async () => {
  const { edit, convene, log, home } = await open();
  edit("model: ann", "modle: ann");
  const line = readFileSync(configPath(home), "utf8").split("\n").indexOf("    modle: ann") + 1;
  const view = await convene();
  expect(view.seats.map(({ model }) => model)).toContain("ann");
  expect(view.notices.join()).toContain(`roundtable.yaml, line ${line}: seats.ann.modle`);
  expect(view.notices.join()).not.toContain(home);
  expect(log).toHaveLength(1);
  edit("modle", "model");
  expect((await convene()).notices).toEqual([]);
  edit(/.*/s, "");
  expect((await convene()).notices.join()).toContain("is empty or gone");
});

it("sends a stored key to its address alone, redacts it at once, and drops it with the address", async () => {
  const { home, server, sit, edit, services, stored } = await open();
  storeKey(home, `${server.url}/v1`, KEY);
  expect(statSync(keysPath(home)).mode & 0o777).toBe(0o600);
  await sit(`Is ${KEY} a good key?`);
  expect(server.calls[0]?.headers.authorization).toBe(`Bearer ${KEY}`);
  expect(server.calls.map(({ raw }) => raw).join() + stored("keys")).not.toContain(KEY);

  edit(/\/v1/g, "/v2");
  await sit();
  expect(server.calls.at(-1)?.headers.authorization).toBeUndefined();
  expect(readKeys(home)).toEqual({});
  expect(services.redactor.redact(KEY).count).toBe(1);
});

it("reads the first format of stored keys, and quotes nothing of a damaged file", async () => {
  const { home, convene } = await open();
  cpSync("tests/samples/keys-1/seats.json", keysPath(home));
  expect(readKeys(home)).toEqual({ "https://api.deepseek.com": "a-sample-key" });
  writeFileSync(keysPath(home), `{"version":1,"keys":${KEY}`);
  expect((await convene()).notices).toEqual([expect.stringMatching(/^keys\/seats.json in the home cannot be read/)]);
});

it("takes a field out of the request when its option is null", async () => {
  const { sit, server } = await open({ ann: { options: { stream_options: null, top_p: 0.5 }, name: null } });
  await sit();
  expect(server.callsTo("ann")[0]?.body).toMatchObject({ top_p: 0.5 });
  expect(server.callsTo("ann")[0]?.body).not.toHaveProperty("stream_options");
  expect(server.callsTo("bo")[0]?.body).toHaveProperty("stream_options");
});

it("follows a change of Telegram's users", async () => {
  const { edit, services, telegram, log } = await open();
  edit(/users:\n +- \d+/, "users: [77]");
  services.liveConfig.refresh();
  const newcomer = telegram.user(77);
  newcomer.say("Tea or coffee?");
  await newcomer.receives("Tea or coffee?");
  expect(log).toEqual([]);
});
