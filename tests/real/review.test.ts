import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { shippedPath } from "../../base/paths.js";
import { readDocument } from "../../sidecar/adapters/documents/read.js";
import { openServices } from "../../sidecar/app/services.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import { parseConfig } from "../../sidecar/config/load.js";
import { splitChapters } from "../../sidecar/protocol/procedures/document-review/chapters.js";
import { reviewAcrossKill } from "../support/killed-review.js";
import { MODELS, startOllama } from "./support/ollama.js";

const BOOK = shippedPath("..", "shared", "data", "books", "the-time-machine.txt");
const NUMERALS = "I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI".split(" ");

function keep(name, text) {
  mkdirSync(shippedPath("test-output"), { recursive: true });
  writeFileSync(shippedPath("test-output", name), text);
}

describe("The Time Machine", () => {
  test("splits into its 16 chapters and epilogue", async () => {
    const { chapters } = splitChapters((await readDocument(BOOK)).text);
    expect(chapters.map(({ title }) => title.split(".")[0])).toEqual([...NUMERALS, "Epilogue"]);
  });

  test("is reviewed to the end by stand-in seats across a kill -9", async () => {
    // Taken from the file and not from the splitter, so that a paragraph the splitter lost would show.
    const whole = readFileSync(BOOK, "utf8");
    const story = whole.slice(whole.indexOf("The Time Traveller (for so"), whole.indexOf("End of the Project"));
    const paragraphs = story.split(/(?:\r\n){2,}/).filter((block) => /^\S/.test(block));
    expect(paragraphs).toHaveLength(306);

    const { result, prompts } = await reviewAcrossKill(BOOK, paragraphs, 12);

    keep("review-stand-ins.md", result.minutes);
    expect(result.minutes).toContain("to its end: 17 chapters");
    expect(result.minutes.match(/\| ¶1–306 \|/g)).toHaveLength(4);
    expect(prompts.filter((prompt) => /Gutenberg/i.test(prompt))).toEqual([]);
  });
});

// These models are too small to review anything well. The tests hold the procedure to account, and keep what they said.
describe("on real local models", () => {
  const home = mkdtempSync(join(tmpdir(), "review-"));
  let ollama;
  let services;

  beforeAll(async () => {
    ollama = await startOllama();
    // One model in both seats, so that the second reads each prompt from Ollama's cache.
    const seat = (temperature) => ({
      kind: "ollama",
      model: MODELS.tiny,
      url: ollama.url,
      context_tokens: 4096,
      options: { num_thread: 1, temperature, seed: 1 },
    });
    const config = {
      seats: { cold: seat(0), warm: seat(0.7) },
      tables: { local: { chair: "cold", seats: ["warm"] } },
    };
    services = openServices({ home, config: parseConfig(JSON.stringify(config), "roundtable.yaml") });
  });

  afterAll(async () => {
    await services?.close();
    await ollama?.stop();
    rmSync(home, { recursive: true, force: true });
  });

  async function review(file) {
    const request = { procedure: "review", files: [file], budget: { turn_tokens: 100 }, go: true, no_pause: true };
    const { id } = await services.clerk.convene(request, OPERATOR);
    const view = await services.clerk.atRest(id, OPERATOR);
    expect(view.status).toBe("ended");
    expect(view.turns.filter(({ status }) => status !== "finished")).toEqual([]);
    return view;
  }

  test("one chapter is reviewed", async () => {
    const { title, paragraphs } = splitChapters((await readDocument(BOOK)).text).chapters[14];
    const view = await review({ name: `${title}.txt`, text: paragraphs.map(({ text }) => text).join("\n\n") });
    keep("review-real.md", view.minutes);
    expect(view.minutes).toContain("to its end: 1 chapter");
  });
});
