import { describe, expect, it } from "vitest";
import { readCommands } from "../../sidecar/chat/commands.js";
import { speaking } from "../stand-ins/table.js";
import { chatTable } from "../support/chat-table.js";

const priced = { price: { input: 0, output: 10 } };
const seats = { chair: priced, ann: priced, bo: priced, cy: priced };
const confirmed = true;

describe("a sum of money", () => {
  it.each([
    ["budget $0.06", 0.06],
    ["Budget: $0.50.", 0.5],
    ["budget 0.05", 0.05],
    ["budget 0,50 €", 0.5],
    ["budget 2 dollars", 2],
    ["Don’t spend more than 5 cents", 0.05],
    ["please keep it under a dollar", 1],
    ["raise the cap to $3", 3],
  ])("%j caps the cost", (text, cost) => {
    expect(readCommands(text)).toEqual([{ type: "budget", budget: { cost } }]);
  });

  it.each(["budget $500", "budget $1,000", "budget $0", "Should I spend $5?", "$5"])("%j is no cap", (text) => {
    expect(readCommands(text)).toBeUndefined();
  });

  it("counts on a last line and at a preflight, which warns of an estimate over it", async () => {
    const { say } = (await chatTable(speaking(), { seats, table: { depth: "full" } })).chat();
    const first = await say("Which?\nbudget $0.06");
    expect(first.view).toMatchObject({ agenda: "Which?", budget: { cost: 0.06 } });
    expect(first.text).toContain("is over the cost cap of 0.06");
    const raised = await say("don't spend more than 90 cents");
    expect(raised.view).toMatchObject({ id: first.view!.id, budget: { cost: 0.9 }, notices: [] });
    expect(raised.text).toContain("may now cost up to 0.9");
    expect((await say("Which one?")).view!.budget.cost).toBe(0.9);
  });

  it("that cannot be read is asked about, and a price stays in the question", async () => {
    const table = await chatTable();
    const { say } = table.chat();
    for (const text of ["budget five cents or so", "budget $500", "Which?\nbudget tiny"])
      expect((await say(text, { confirmed })).text).toContain("cannot read");
    expect(table.server.calls).toEqual([]);
    expect((await say("new question")).view!.agenda).toBe("Which?\nbudget tiny");
    const { text, view } = await say("Which NAS?\nBudget: $500");
    expect([view!.agenda, view!.budget]).toEqual(["Which NAS?\nBudget: $500", {}]);
    expect(text).toContain("sets no limit");
  });

  it("lets a round go on that its budget has halted", async () => {
    const { say } = (await chatTable(speaking(), { seats })).chat();
    const { view } = await say("Which?\nbudget 0.001", { confirmed });
    expect(view!.status).toBe("halted");
    expect((await say("budget $0.50")).view).toMatchObject({ id: view!.id, status: "ended" });
  });
});

it("what the cost cap left out is offered once the cap has been raised", async () => {
  const { say } = (await chatTable(speaking(), { seats, table: { depth: "full" } })).chat();
  const capped = await say("Which?\nbudget $0.022", { confirmed });
  expect(capped.view!.unpaid).toEqual({ lacks: "answer", raised: false });
  expect(capped.buttons[0]).toBe("budget 1 cost");
  expect(capped.text).not.toContain("`retry");
  const raised = await say("budget 1 cost");
  expect(raised.text).toMatch(/may now cost up to 1.*`retry` to have the answer written/s);
  const { view } = await say("retry");
  expect(view!.answer).toContain("The answer of");
  expect(view!.unpaid).toBeUndefined();
});

it("a check that the cost cap left out is offered once the cap has been raised", async () => {
  const dear = { cy: { price: { input: 1000, output: 0 } } };
  const { say } = (await chatTable(speaking(), { seats: dear, table: { depth: "full", writer: "ann" } })).chat();
  await say("Which?", { confirmed });
  await say("budget 0.001");
  expect((await say("check again")).buttons[0]).toBe("budget 1 cost");
  expect((await say("budget $20")).buttons[0]).toBe("check again");
  expect((await say("check again")).view!.unpaid).toBeUndefined();
});
