import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { shippedPath } from "../../../../base/paths.js";
import { loadSample } from "../../../../sidecar/doors/cli/qualify/sample.js";
import { qualificationMarkdown, scoreOf } from "../../../../sidecar/doors/cli/qualify/score.js";
import { tableHome } from "../../../stand-ins/table.js";

const DATE = ["the 31st of April", "April has only 30 days."];
const NAME = ["Tobias Finch", "He was Tobias Wren before."];
const BROTHER = ["her elder brother", "She was said to be an only child."];
const FOUND = {
  chair: [DATE, NAME, BROTHER],
  ann: [DATE, BROTHER, ["stayed two nights", "Three, surely."]],
  // It quotes the right places but never sees what is wrong, and once only copies the text.
  bo: [
    ["Tobias Finch", "A flat character."],
    ["an only child", "She was an only child"],
    ["The toll was four pence", "Too cheap."],
  ],
};

test("qualify counts each seat's own hits and false alarms, and no seat is sent the answers", async () => {
  const { server, home, close } = await tableHome(({ model, prompt }) => {
    if (model === "cy") return { status: 401, error: "Bad key." };
    if (prompt.includes("Judge each claim")) return "SUPPORT 1, 2, 3, 4, 5, 6, 7, 8, 9";
    const lines = FOUND[model].filter(([quotation]) => prompt.includes(quotation));
    const invented = model === "bo" && prompt.includes("Packet 1 ") ? [["on the 30th of February", "Impossible."]] : [];
    return (
      [...lines, ...invented].map(([quotation, claim]) => `FINDING: ${claim}\nQUOTE: ${quotation}`).join("\n") ||
      "NO FINDINGS"
    );
  });
  onTestFinished(close);
  const { stdout } = await promisify(execFile)(
    process.execPath,
    [shippedPath("bin", "roundtable.js"), "qualify", "--yes", "--json"],
    {
      env: { ...process.env, ROUNDTABLE_HOME: home },
    },
  );

  const score = JSON.parse(stdout);
  expect(score).toMatchObject({ fit: true, missed: [], controls: 11 });
  expect(score.seats).toMatchObject([
    { seat: "chair", hits: score.planted, false_alarms: 0, fit: true },
    { seat: "ann", hits: ["Impossible date", "Contradiction across chapters"], false_alarms: 1, fit: true },
    { seat: "bo", hits: [], false_alarms: 4, misquotations: 1, fit: false },
    { seat: "cy", hits: [], unread_packets: 4, failure: expect.any(String), fit: false },
  ]);
  expect(qualificationMarkdown(score)).toContain("| ann | 2 of 3 | Changed name | 1 | 0 | 0 | yes |");
  expect(server.calls.filter(({ prompt }) => /planted|control/i.test(prompt))).toEqual([]);
});

test("a table that says nothing is not fit", () => {
  const score = scoreOf({ seats: [{ key: "a", name: "A" }], turns: [] }, loadSample());
  expect(qualificationMarkdown(score)).toMatch(/NOT fit[\s\S]*No seat found: Impossible date, Changed name, Contra/);
});
