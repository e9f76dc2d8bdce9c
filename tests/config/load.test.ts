import { expect, it } from "vitest";
import { parseConfig } from "../../sidecar/config/load.js";

const SEATS = "seats:\n  a: { kind: relay }\n  b: { kind: relay }\n";

it.each([
  ["tables:\n  t:\n    seats: a, b\n", "line 6: tables.t.seats: must be a list. Put it in square brackets"],
  ["tables:\n  t:\n    seats: [a, b]\n    step: yes\n", "line 7: tables.t.step: must be true or false"],
  ["  c: { kind: relay, name: 3.5 }\n", "line 4: seats.c.name: must be text. Put quotes"],
  ["  c: { kind: relay, context_tokens: 8k }\n", "line 4: seats.c.context_tokens: must be a number"],
  ["  c: { kind: openai, preset: deepseek, model: m, api_key: abc }\n", "give that variable's name as key_env"],
])("gives the mend for %j", (more, mend) => {
  expect(() => parseConfig(SEATS + more, "roundtable.yaml")).toThrow(mend);
});

it("names a no-break space as the cause", () => {
  expect(() => parseConfig("version:\u00a01\nseats: {}\n", "file")).toThrow(/line 1: .*no-break space/);
});
