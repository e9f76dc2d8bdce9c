import { describe, expect, test } from "vitest";
import { viewOf } from "../../../../sidecar/present/view.js";
import { decide } from "../../../../sidecar/protocol/decide.js";
import { planOf } from "../../../../sidecar/protocol/plan.js";
import { claimsLedger } from "../../../../sidecar/protocol/procedures/document-review/claims.js";
import { textOf } from "../../../../sidecar/protocol/prompt.js";
import { evolve, replay } from "../../../../sidecar/protocol/state.js";
import { countTokens } from "../../../../sidecar/protocol/tokens.js";
import { failed, finished, started } from "../../../../sidecar/protocol/turns.js";

const BOOK = [
  "# Ebb\n\nAda had one arm.\n\nShe sailed on the 31st of April.",
  "# Flood\n\nAda clapped both her hands.",
  "# Calm\n\nThe sea lay flat.",
].join("\n\n");
const APRIL = 'FINDING: April has 30 days.\nQUOTE: "the 31st of April"';

/** A table of a, b and c. `script` gives a turn's reply by its id, or null for a failure. */
function sit(script, { text = BOOK, context = 8192, ...terms } = {}) {
  const seats = ["a", "b", "c"].map((key) => ({
    key,
    name: key.toUpperCase(),
    kind: "openai",
    destination: "here",
    local: true,
    context_tokens: key === "c" ? context : 100_000,
    conversation: true,
    constrained: key === "b",
  }));
  const setup = {
    ...{ procedure: "review", table: "t", table_name: "T", agenda: "Find errors.", form: "question", options: [] },
    ...{ seats, chair: "a", memory: false, anonymous: true, quorum: 2, pause: "all", step: false, budget: {} },
    ...{ files: [{ name: "tides.md", text }], thread: [], ...terms },
  };
  let state = replay([{ type: "opened", label: "public", id: "r", owner: "o", setup, notices: [] }]);
  const table = {
    script,
    view: () => viewOf(state, "operator"),
    claims: () => claimsLedger(state.public).claims,
    turns: () => [...state.public.turns.values()],
    prompt: (id) => textOf(state.public.turns.get(id).prompt),
    say(command) {
      state = evolve(state, decide(state, command, { audience: "operator" }));
      for (let call = planOf(state).ready[0]; call; call = planOf(state).ready[0]) {
        const start = started(state, call, () => undefined);
        expect(start.type).toBe("turn_started");
        state = evolve(state, [start]);
        const given = typeof table.script === "function" ? table.script(call) : table.script[call.turn];
        const reply = given === undefined ? "PASS" : given;
        const turn = state.public.turns.get(call.turn);
        state = evolve(state, [
          reply === null
            ? failed(turn, { cause: "unreachable", message: "Down." })
            : finished(state, turn, { text: reply }),
        ]);
      }
      return table.view();
    },
  };
  return table;
}

describe("the claims ledger", () => {
  test("seats that agree make a finding, placed where its quotation really is", () => {
    const table = sit({ "reading/1/a": `${APRIL}\nPARAGRAPH: 1`, "cross-check/1/c": "SUPPORT 1" });
    const view = table.say({ type: "go" });
    expect(view).toMatchObject({ status: "ended", outcome: "CONSENSUS" });
    expect(view.minutes).toContain("Ebb, ¶2: April has 30 days. “the 31st of April” (item 1; backed by A and C)");
    expect(
      table
        .turns()
        .filter(({ kind }) => kind === "cross-check")
        .map(({ pass }) => pass),
    ).toEqual([1, 1, 1]);
    expect(view.ledger.map(({ disposition }) => disposition)).toEqual(["SUPPORT", "PASS", "SUPPORT"]);
  });

  test("a quotation that is not in the text is marked, however many seats agree", () => {
    const table = sit({
      "reading/1/a": 'FINDING: No such ship.\nQUOTE: "the good ship Hope"',
      "cross-check/1/b": "SUPPORT 1",
      "cross-check/1/c": "SUPPORT 1",
    });
    const { outcome, report } = table.say({ type: "go" });
    expect(table.prompt("cross-check/1/b")).toContain("NOT IN THE TEXT");
    expect(outcome).toBe("MIXED");
    expect(report.answer).not.toContain("No such ship");
    expect(JSON.stringify(report.sections.find(({ title }) => /not in the text/.test(title)))).toContain(
      "No such ship",
    );
  });

  test("such a claim is accepted by its number, and not with all the others", () => {
    const table = sit({ "reading/1/a": `${APRIL}\n\nFINDING: No such ship.\nQUOTE: "the good ship Hope"` });
    const accept = (item) => table.say({ type: "rule", item, ruling: "accept" }).items.map(({ ruling }) => !!ruling);
    table.say({ type: "go" });
    expect(accept("all")).toEqual([true, false]);
    expect(() => accept("all")).toThrow("Accept one by its number");
    expect(accept("2")).toEqual([true, true]);
  });

  test("a dispute is carried on, pauses the end, and outlives its ruling", () => {
    const table = sit({
      "reading/1/a": APRIL,
      "cross-check/1/b": "SUPPORT 1",
      "cross-check/1/c": "OBJECTION 1: It is a fairy tale.",
    });
    expect(table.say({ type: "go" })).toMatchObject({ status: "paused", outcome: "DEFERRED" });
    expect(table.prompt("reading/3/b")).toContain("April has 30 days. Against it: It is a fairy tale.");
    const view = table.say({ type: "rule", item: "1", ruling: "accept", note: "It is not." });
    expect(view).toMatchObject({ status: "ended", outcome: "MIXED" });
    expect(view.minutes).toMatch(/you accepted it: It is not[\s\S]*C disputes item 1\*\*\n\n> It is a fairy tale/);
  });

  test("a corrected claim keeps its history, and support for the old wording does not carry over", () => {
    const table = sit({
      "reading/1/a": 'FINDING: June has 30 days.\nQUOTE: "the 31st of June"',
      "cross-check/1/a": 'AMENDMENT 1: April has 30 days.\nQUOTE: "the 31st of April"',
      "cross-check/1/c": "SUPPORT 1",
    });
    table.say({ type: "go" });
    expect(table.claims()).toMatchObject([
      { text: "April has 30 days.", evidence: { found: true, paragraph: 2 }, supporters: ["a"] },
    ]);
    const { minutes } = table.say({ type: "correct", item: "1", text: "Make it the 30th." });
    expect(minutes).toMatch(
      /A raised it: June has.*NOT IN THE TEXT.*\n.*C supported.*\n.*A corrected it: April.*\n.*Operator corrected it: Make/,
    );
  });

  test("only its author can correct or withdraw a claim", () => {
    const table = sit({
      "reading/1/a": `${APRIL}\nFINDING: Arms come in twos.\nQUOTE: one arm`,
      "cross-check/1/a": "OBJECTION 2: I misread.",
      "cross-check/1/c": "AMENDMENT 1: April has 31 days.\nSUPPORT 99",
    });
    table.say({ type: "go" });
    expect(table.claims()).toMatchObject([{ text: "April has 30 days.", status: "disputed" }, { status: "withdrawn" }]);
  });

  test("a reply under a schema reaches people as prose, and keeps its findings when the budget clips it", () => {
    const findings = [{ quotation: "the 31st of April", paragraph: 2, claim: "April has 30 days." }];
    const reply = JSON.stringify({ findings, facts: [{ fact: "Ada sails. ".repeat(100), paragraph: 1 }] });
    const table = sit({ "reading/1/b": reply }, { budget: { turn_tokens: 80 } });
    expect(table.say({ type: "go" }).minutes).toContain("A length cap cut B short in 1 turn");
    expect(table.turns()[1].reply).toMatchObject({ cut: true, text: expect.stringMatching(/^FINDING: April/) });
    expect(table.claims()).toMatchObject([{ seat: "b", evidence: { found: true, paragraph: 2 } }]);
  });
});

describe("packets and continuity", () => {
  test("facts and open threads are carried on, and a closed thread is not", () => {
    const table = sit({
      "reading/1/a": "FACT: Ada has one arm (¶1)\nTHREAD: Where is she bound?\nTHREAD: Who rows?",
      "reading/2/a": "NO FINDINGS\nCLOSED: T1, T2",
      "reading/2/c": "NO FINDINGS\nCLOSED: T1",
    });
    table.say({ type: "go" });
    expect(table.prompt("reading/1/c")).not.toContain("Continuity");
    expect(table.prompt("reading/2/c")).toMatch(
      /T1: Where is she bound[\s\S]*Ada has one arm \(¶1\)[\s\S]*¶3 Ada clapped/,
    );
    expect(table.prompt("reading/3/c").match(/T\d: .*/g)).toEqual(["T2: Who rows?"]);
  });

  test("however much the seats say, no prompt outgrows the smallest seat, and an old fact returns with its subject", () => {
    const chapters = Array.from(
      { length: 5 },
      (_, at) => `# Day ${at}\n\n${"The sea rose. ".repeat(90)}\n\n${"A gull cried. ".repeat(90)}`,
    );
    const flood = ({ turn, kind }) =>
      Array.from({ length: 12 }, (_, at) =>
        kind === "reading"
          ? `FINDING: ${turn} ${at} ${"is wrong ".repeat(30)}\nQUOTE: The sea rose\nFACT: ${turn} ${at} is so\nTHREAD: ${turn} ${at}?`
          : `OBJECTION ${at + 1}: ${"not so ".repeat(30)}`,
      ).join("\n");
    const script = (call) => (call.turn === "reading/1/a" ? "FACT: Ignatius is blind" : flood(call));
    const table = sit(script, {
      text: `${chapters.join("\n\n")}\n\n# Last\n\nIgnatius read the chart.`,
      context: 2048,
    });
    table.say({ type: "go", no_pause: true });
    for (const { prompt } of table.turns().filter(({ seat }) => seat === "c")) {
      expect(countTokens(textOf(prompt)) + prompt.max_tokens).toBeLessThanOrEqual(2048);
    }
    expect(table.prompt("cross-check/2/c")).toMatch(/\d+ more claims did not fit/);
    const last = table.prompt(table.turns().findLast(({ kind }) => kind === "reading").turn);
    expect(last).toMatch(/\(\d+ of \d+ shown\):\n- Ignatius is blind/);
  });

  test("a seat too small for any packet is named before anything is sent", () => {
    expect(() => sit({}, { context: 512 }).view()).toThrow(/C has a context of 512 tokens/);
  });
});

describe("a thinned table", () => {
  test("says which seat missed which paragraphs, and shows a reply that could not be read", () => {
    const table = sit({ "reading/2/c": null, "reading/3/a": "Lovely.", "reading/3/a/again": "Truly." });
    const { minutes, report } = table.say({ type: "go" });
    expect(report.headline).toBe("Read to the end by 1 of 3 seats");
    expect(minutes).toContain("| A | ¶1–3 | ¶4 |  |  |\n| B | ¶1–4 |  |  |  |\n| C | ¶1–2, ¶4 |  | ¶3 |  |");
    expect(minutes).toContain("> Lovely.");
  });

  test("stops calling a seat that has failed three packets in a row", () => {
    const table = sit(({ seat }) => (seat === "c" ? null : "PASS"), { text: `${BOOK}\n\n# Port\n\nHome.` });
    expect(table.say({ type: "go" }).minutes).toContain("| C |  |  | ¶1–4 | ¶5 |");
  });

  test("goes no further than a packet that no seat read, and can retry it", () => {
    const table = sit(({ pass }) => (pass === 2 ? null : "PASS"));
    const view = table.say({ type: "go" });
    expect(view).toMatchObject({ outcome: "NO_QUORUM", minutes: expect.stringContaining("NOT read from ¶3 (Flood)") });
    table.script = {};
    expect(table.say({ type: "retry" }).report.headline).toBe("Read to the end by 3 of 3 seats");
  });
});

test("a review halts at its budget, reports early if told to, and reads on with the operator's ruling", () => {
  const table = sit({ "reading/1/a": APRIL }, { budget: { passes: 1 } });
  expect(table.say({ type: "go" })).toMatchObject({ status: "halted", outcome: "TOPIC_DEFERRED_BUDGET" });
  expect(table.say({ type: "minutes" })).toMatchObject({
    status: "ended",
    minutes: expect.stringContaining("1 of 3 parts"),
  });
  table.say({ type: "rule", item: "1", ruling: "reject", note: "The calendar is invented." });
  table.say({ type: "budget", budget: { passes: 2 } });
  expect(table.say({ type: "pass" }).minutes).toContain("read tides.md to its end: 3 chapters");
  expect(table.prompt("reading/2/c")).toContain("The operator rejected it: The calendar is invented.");
});
