// Three model-written rounds whose openings hold planted errors, which the reviews correct.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type Lines, saying, World } from "./world.js";

const FOLDER = join(import.meta.dirname, "..", "fixtures", "rounds");
const NAMES = { gpt: "GPT", claude: "Claude", deepseek: "DeepSeek" };

export interface GivenRound {
  question: string;
  openings: Record<string, string>;
  reviews: Record<string, string>;
  what_a_good_answer_must_hold: string[];
}

export const GIVEN: Record<string, GivenRound> = Object.fromEntries(
  readdirSync(FOLDER).map((file) => [basename(file, ".json"), JSON.parse(readFileSync(join(FOLDER, file), "utf8"))]),
);

/** GPT, Claude and DeepSeek give the round's openings and reviews, beside a chair with memory. `later` is all else. */
export function givenTable({ openings, reviews }: GivenRound, later: Lines = {}, table = {}): World {
  const keys = Object.keys(NAMES);
  const given = keys.map((key) => [key, { opening: openings[key], review: reviews[key], ...later[key] }]);
  const chair = { review: "PASS", minutes: "SAME", ...later.chair };
  return new World({
    keys: ["chair", ...keys],
    seats: Object.fromEntries(Object.entries(NAMES).map(([key, name]) => [key, { name }])),
    table: { depth: "full", memory: true, ...table },
    script: saying({ ...later, ...Object.fromEntries(given), chair }),
  });
}
