import { readdirSync, readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { knownModel, withCatalogue } from "../../sidecar/config/catalogue.js";
import { edited, keyFor, writtenAt } from "../../sidecar/config/edit.js";
import { parseConfig } from "../../sidecar/config/load.js";
import { seatSettings } from "../../sidecar/config/seats.js";

const CONFIGS = "tests/samples/release-1/configs";
const commentsOf = (text: string) => text.match(/(?<=^|\s)#.*/g) ?? [];

it.each(readdirSync(CONFIGS))("changes or removes any one seat of %s, and nothing else", (name) => {
  const text = readFileSync(`${CONFIGS}/${name}/roundtable.yaml`, "utf8");
  const all = writtenAt(text)!;
  for (const [key, was] of Object.entries(writtenAt(text, ["seats"]) as Record<string, Record<string, unknown>>)) {
    const path = ["seats", key];
    const now = { ...was, name: 'No: "1" # b', max_tokens: undefined, price: { input: 1, output: 2 } };
    const changed = edited(text, { path, was, now });
    expect(writtenAt(changed)).toEqual({ ...all, seats: { ...(all.seats as object), [key]: now } });
    const stayed = commentsOf(text).filter(
      (comment) => !/max_tokens/.test(text.split(comment)[0]!.split("\n").at(-1)!),
    );
    expect(commentsOf(changed)).toEqual(expect.arrayContaining(stayed));
    expect(writtenAt(edited(text, { path, was }))).toEqual({
      ...all,
      seats: { ...(all.seats as object), [key]: undefined },
    });
  }
});

it.each([
  "",
  "# Mine.\n",
  "seats:\n  # old: { kind: relay }\n",
  "seats: {} # None yet.\n",
  "{}",
  "---\n",
  "seats: ~\n",
])("adds a first seat to %j", (text) => {
  const added = edited(text, { path: ["seats", "007"], now: { kind: "relay", name: "true" } });
  expect(parseConfig(added, "file").seats).toEqual({ "007": { kind: "relay", name: "true" } });
  expect(commentsOf(added)).toEqual(commentsOf(text));
});

it("keeps the comments on a list's items, and finds a key that is written as a number", () => {
  const text = "tables:\n  1:\n    seats:\n      - a # cheap\n      - b # slow\n";
  const edit = { path: ["tables", "1"], was: { seats: ["a", "b"] }, now: { seats: ["b", "c"] } };
  expect(edited(text, edit)).toBe('tables:\n  "1":\n    seats:\n      - b # slow\n      - c\n');
});

it("leaves the other seats alone when they share a whole seat or one value", () => {
  const text = "seats:\n  a: &all { kind: relay, name: &name One }\n  b: *all\n  c: { kind: relay, name: *name }\n";
  const names = (key: string) => {
    const changed = edited(text, { path: ["seats", key], was: { name: "One" }, now: { name: "Two" } });
    return Object.values(parseConfig(changed, "file").seats).map(({ name }) => name);
  };
  expect(["a", "b", "c"].map(names)).toEqual([
    ["Two", "One", "One"],
    ["One", "Two", "One"],
    ["One", "One", "Two"],
  ]);
});

it("makes a free key from any name", () => {
  expect(["Ünï/Code 4.1!", "通义", "GPT"].map((name) => keyFor(name, ["gpt"]))).toEqual([
    "uni-code-4-1",
    "new",
    "gpt-2",
  ]);
});

it("knows a model at its maker's address and through Open WebUI, and lets the user's values win", () => {
  const seat = (more: object) => seatSettings.parse({ kind: "openai", model: "gpt-4o", ...more });
  const known = { context_tokens: 128_000, price: { input: 2.5, output: 10, cached: 1.25 }, vision: true };
  expect(knownModel(seat({ preset: "openai" }))).toEqual(known);
  expect(knownModel(seat({ kind: "open-webui", url: "http://webui.example" }))).toEqual(known);
  expect(knownModel(seat({ preset: "openai", url: "http://gateway.example/v1" }))).toBeUndefined();
  const own = { vision: false, price: { input: 1, output: 1 } };
  expect(withCatalogue(seat({ preset: "openai", ...own }))).toMatchObject({ ...known, ...own });
});
