import { expect, it } from "vitest";
import { parseConfig } from "../../../../sidecar/config/load.js";
import { type Offer, proposal, ticked, withTable } from "../../../../sidecar/doors/cli/setup/propose-table.js";

const local: Offer = { kind: "ollama", model: "qwen3:8b", name: "qwen3:8b", url: "http://127.0.0.1:1" };
const [a, b, c, d] = ["Big One", "b", "c", "d"].map(
  (name, index): Offer => ({ kind: "open-webui", model: `m${index}`, name, url: "http://webui.example" }),
) as [Offer, Offer, Offer, Offer];
const offers = [local, a, b, c, d];

it("proposes a local chair, and puts a ticked local model in the chair", () => {
  expect(proposal(offers)).toEqual([local, a, b, c]);
  expect(ticked(" 3, 2 1 1", offers)).toEqual([local, b, a]);
  expect(ticked("big one,m3", offers)).toEqual([a, d]);
  expect(() => ticked("1 9", offers)).toThrow('"9" is not in the list');
  expect(() => ticked("2 2", offers)).toThrow("that is 1");
});

it("adds its table beside the user's own, and reuses its seats the next time", () => {
  const own = "# Mine.\nseats: { b: { kind: relay }, x: { kind: relay } }\ntables: { old: { seats: [b, x] } }\n";
  const first = withTable(own, [local, a, b], "nomic-embed-text");
  expect(parseConfig(first, "file").tables).toMatchObject({
    old: { seats: ["b", "x"] },
    "my-models": { chair: "qwen3-8b", seats: ["big-one", "b-2"], memory: true },
  });
  const second = withTable(first, [b, a]);
  const { seats, tables } = parseConfig(second, "file");
  expect(tables["my-models"]).toMatchObject({ chair: "b-2", seats: ["big-one"], memory: false });
  expect(Object.keys(seats)).toHaveLength(5);
  expect(second).toContain("# Mine.");
  const chosen = first.replace("memory: true", "memory: false, writer: b-2");
  expect(parseConfig(withTable(chosen, [local, b]), "file").tables["my-models"]).toMatchObject({
    memory: false,
    writer: "b-2",
  });
});
