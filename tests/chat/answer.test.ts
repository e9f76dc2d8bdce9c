import { describe, expect, it } from "vitest";
import { kindOf, speaking } from "../stand-ins/table.js";
import { chatTable, outsideFolds } from "../support/chat-table.js";

const FULL = { table: { depth: "full" } };

describe("an answer in a chat", () => {
  it("is followed by under 60 words, with its id and path in the last fold", async () => {
    const table = await chatTable(speaking(), FULL);
    const { say, reader } = table.chat();
    reader.style.pageOf = () => "http://127.0.0.1/";
    const preflight = await say("Which?");
    const { text, view } = await say("go");
    const [, after = ""] = text.split(view!.answer!);
    // A fold's title is read too.
    const read = after.replace(/<details>\s*<summary>(.*?)<\/summary>.*?<\/details>/gs, "$1");
    expect(read).toContain("checked by 3 of 3");
    expect(read.split(/\s+/).length).toBeLessThan(60);
    for (const open of [preflight.text, text].map(outsideFolds))
      expect(open).not.toMatch(/[a-f\d]{16}|\.jsonl|[A-Z]{5}/);
    expect(text.split("<details>").at(-1)).toContain(view!.id);
  });

  it("takes its depth from a prefix, or from a button at the preflight, which says it", async () => {
    const table = await chatTable(speaking(), FULL);
    const { say } = table.chat();
    expect((await say("classic: Which?")).text).toContain("Classic: ");
    const full = await say("Which?\nbudget 2 cost", { files: [{ name: "a.txt", text: "Words." }] });
    expect(full.text).toMatch(/Full: .* cut at 500 tokens, and the answer at \d/);
    expect(full.buttons).toContain("make it quick");
    expect((await say("make it quick")).view).toMatchObject({ depth: "quick", agenda: "Which?", files: [{}] });
    expect((await say("go")).view!.outcome).toBe("UNREVIEWED");
  });

  it("is checked again after a revision, and mended by a remark after the end", async () => {
    const revision = "A better answer.\n\nCLAIMS TO CHECK\n1. Another point.";
    const table = await chatTable(speaking({ cy: { check: "1 DISAGREE: It is not so." }, "*": { revision } }), FULL);
    const { say } = table.chat();
    const first = await say("Which?", { confirmed: true });
    expect(first.buttons[0]).toBe("check again");
    table.server.script = speaking();
    table.server.calls.length = 0;
    await say("check again");
    expect(table.server.calls.map(kindOf)).toContain("check");

    table.server.calls.length = 0;
    expect((await say("I have six bays.")).buttons).toContain("revise the answer instead");
    expect((await say("revise the answer instead")).view).toMatchObject({ id: first.view!.id, status: "ended" });
    expect(table.server.calls.find((call) => kindOf(call) === "synthesis")!.prompt).toContain("I have six bays.");
    expect(table.server.calls.map(kindOf)).not.toContain("opening");
  });

  it("is not repeated after a ruling, which shows only what is left", async () => {
    const review = (change: string) => ({ review: `AMENDMENT\n${change}` });
    const table = await chatTable(speaking({ ann: review("Use mirrors."), bo: review("Add a spare.") }), FULL);
    const { say } = table.chat();
    const pause = await say("Which?", { confirmed: true });
    expect(pause.text).toContain("Reply in your own words");
    const { text } = await say("yes to the first");
    expect(text).toMatch(/^Item 1 is accepted \(ann.s change\)\..*Add a spare\./s);
    expect(text).not.toContain(pause.view!.answer);
  });
});
