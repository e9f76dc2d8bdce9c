import { z } from "zod";
import { isObject, jsonOf, withLowerKeys } from "../../../../base/json.js";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import { validate } from "../../../../base/validate.js";
import { requestSchema } from "../../../clerk/request.js";
import { knownFinal } from "../../../protocol/final-answer.js";
import { rowsOf } from "./sheet.js";

export interface Question {
  /** The name of its file. */
  file: string;
  /** Where it stands there, such as "line 3". */
  place: string;
  text: string;
  /** Empty for an open question. */
  options: string[];
  /** The number of the right option, from 1, or an open question's final answer. */
  answer: number | string;
}

export const isOpen = ({ options }: Question): boolean => options.length === 0;

type Entry = [place: string, value: unknown];
type Content = Pick<Question, "text" | "options" | "answer">;

const CHECK = "Check its commas and quotation marks";
const EXAMPLE = '{"question": "What is 17 times 3?", "answer": "51"}';
const LETTER = /^\(?([a-z])\)?$/i;

const words = z
  .union([z.string(), z.number(), z.boolean()], { error: "is missing, or is not text" })
  .transform((value) => String(value).trim())
  .refine((text) => text !== "", "is empty");
const ownSchema = z.object({
  question: words,
  options: z.array(words, "must be a list of options").optional(),
  answer: words,
});
const bbhSchema = z.object({ input: words, target: words });
const listSchema = z.union([
  z.array(z.unknown()),
  z.object({ examples: z.array(z.unknown()) }).transform(({ examples }) => examples),
]);

/** Reads BIG-Bench Hard's JSON, JSON Lines or CSV. One bad question refuses the file: a score must not hide it. */
export function parseQuestions(file: string, text: string): Question[] {
  const entries = entriesOf(file, text);
  if (entries.length === 0) throw new Refusal("invalid", `${file} holds no questions. Write one to a line: ${EXAMPLE}`);
  return entries.map(([place, value]) => {
    try {
      return { file, place, ...contentOf(value) };
    } catch (error) {
      throw new Refusal("invalid", `${file}, ${place}: ${messageOf(error)}`);
    }
  });
}

function entriesOf(file: string, text: string): Entry[] {
  const whole = jsonOf(text.trim());
  const list = listSchema.safeParse(withLowerKeys(whole)).data;
  if (list) return list.map((value, index) => [`question ${index + 1}`, value]);
  if (whole !== undefined) return [["question 1", whole]];
  const lines = text.split("\n");
  const first = lines.find((line) => line.trim())?.trim() ?? "";
  const rows = first.startsWith("{") ? undefined : rowsOf(file, text);
  if (rows) return rows;
  if (/\.[ct]sv$/i.test(file))
    throw new Refusal("invalid", `${file} has no header. Name its columns in its first row: question,answer`);
  if (/^(?:\[|\{$)/.test(first) && jsonOf(first) === undefined) {
    throw new Refusal("invalid", `${file} is not valid JSON. ${CHECK}, and that no comma follows a list's last entry.`);
  }
  return lines.flatMap((line, index): Entry[] => {
    if (!line.trim()) return [];
    const value = jsonOf(line.trim());
    if (value !== undefined) return [[`line ${index + 1}`, value]];
    const mend = `${CHECK}. Each line is one question, such as ${EXAMPLE}`;
    throw new Refusal("invalid", `${file}, line ${index + 1}: It is not valid JSON. ${mend}`);
  });
}

function contentOf(value: unknown): Content {
  const fields = withLowerKeys(value);
  if (!isObject(fields)) throw new Error(`It is not a question. One looks like ${EXAMPLE}`);
  const isBbh = ("input" in fields || "target" in fields) && !("question" in fields);
  const { question, options, answer } = isBbh ? fromBbh(validate(bbhSchema, fields)) : validate(ownSchema, fields);
  validate(requestSchema, { agenda: question, options });
  if (!options) return { text: question, options: [], answer: finalOf(answer, fields) };
  const twin = options.find((option, index) => options.indexOf(option) < index);
  if (twin !== undefined) throw new Error(`The option "${twin}" is there twice. Remove one.`);
  return { text: question, options, answer: numberOf(answer, options) };
}

function fromBbh({ input, target }: z.output<typeof bbhSchema>): z.output<typeof ownSchema> {
  const lines = input.split(/\r?\n/).map((line) => line.trim());
  const heading = lines.findLastIndex((line) => /^options:$/i.test(line));
  if (heading < 0) return { question: input, answer: target };
  const options = lines
    .slice(heading + 1)
    .filter(Boolean)
    .map((line) => {
      const option = /^(?:\([a-z]\)|-)\s+(.+)/i.exec(line)?.[1];
      if (option === undefined) throw new Error(`The option "${line}" must begin with a letter, such as "(A) ".`);
      return option;
    });
  return { question: lines.slice(0, heading).join("\n"), options, answer: target };
}

function finalOf(answer: string, fields: Record<string, unknown>): Question["answer"] {
  const hidden = Object.keys(fields).find((name) => /^(?:choice|option)/.test(name));
  if (hidden)
    throw new Error(`No seat would see its "${hidden}". Give a ballot as JSON, with a list called "options".`);
  const final = knownFinal(answer);
  if (final !== undefined) return final;
  throw new Error('Its answer cannot be compared. Give a number or a few words, or end it with a line "Answer: …".');
}

/** An option's own words come before its letter. A position is never taken: some count from 0 and some from 1. */
function numberOf(answer: string, options: readonly string[]): number {
  if (options.includes(answer)) return options.indexOf(answer) + 1;
  const fold = (text: string): string => text.normalize("NFC").toLowerCase();
  const alike = options.flatMap((option, index) => (fold(option) === fold(answer) ? [index + 1] : []));
  const letter = LETTER.exec(answer)?.[1]?.toUpperCase();
  const [number, rival] = alike.length > 0 || !letter ? alike : [letter.charCodeAt(0) - "A".charCodeAt(0) + 1];
  if (number !== undefined && rival === undefined && number <= options.length) return number;
  throw new Error(
    `The answer "${answer}" names no one option. Give the option's own words, or its letter: A is first.`,
  );
}
