import { z } from "zod";
import { httpUrl } from "../../../config/common.js";

const QUOTES = "must be text in quotes, such as '#prompt' or '[data-testid=\"send\"]'";
const NUMBER = "must be a number without quotes, or be left out";
const words = z.string({ error: QUOTES }).trim().min(1, QUOTES);

/** YAML reads an unquoted `[name="value"]` as a list, and hands over what is inside. */
const css = words.refine(
  (text) => !/^[\w-]+[~|^$*]?=/.test(text),
  "lost its square brackets: put single quotes around it",
);

/** CSS, or CSS and the words that the element's text begins with. */
const selector = z.union([css, z.strictObject({ css, text: words })], { error: QUOTES });

/** A lone entry stands for a list of one. */
const listOf = <Entry extends z.ZodType>(entry: Entry, least = 0) =>
  z.preprocess(
    (value) => (value === undefined ? [] : Array.isArray(value) ? value : [value]),
    z.array(entry).min(least, "needs at least one selector"),
  );

const selectors = listOf(selector);
const texts = listOf(words);

const controls = z.strictObject({
  editor: listOf(selector, 1),
  send: listOf(selector, 1),
  stop: selectors,
  busy: selectors,
  finished: listOf(selector, 1),
  end_of_preamble: selectors,
  cut: selectors,
  signed_in: selectors,
  signed_out: selectors,
  temporary: selectors,
  temporary_switch: selectors,
  memory_off: selectors,
  memory_menu: selectors,
  memory_switch: selectors,
  wrong_mode: selectors,
  mode_switch: selectors,
  dismiss: selectors,
  choice: selectors,
  attachment: selectors,
});

const regions = z.strictObject({
  user_message: listOf(css, 1),
  answer: listOf(css, 1),
  answer_body: listOf(css, 1),
  leave_out: listOf(css),
  code_block: listOf(css),
  code_language: listOf(css),
  unrendered: listOf(css),
  history: listOf(css),
  ignore: listOf(css),
});

const phrases = z.strictObject({
  quota: texts,
  not_blocking: texts,
  throttled: texts,
  too_long: texts,
  error: texts,
  blocked: texts,
  challenge: texts,
});

export const siteSchema = z.strictObject({
  version: z.literal(1, "must be 1, the only version that this release reads"),
  name: z.string("must be the site's name").trim().min(1),
  url: httpUrl,
  context_tokens: z.int(NUMBER).min(512).default(32_000),
  patience_seconds: z.number(NUMBER).positive().max(3600).default(45),
  caution: z.string().optional(),
  literal_attribute: z
    .string()
    .regex(/^(data-[a-z-]+)?$/, 'must be a name like "data-literal", or ""')
    .optional(),
  addresses: z.strictObject({ sign_in: texts, challenge: texts }),
  controls,
  regions,
  phrases,
});

export type Site = z.infer<typeof siteSchema>;
export type Selector = z.infer<typeof selector>;
export type Control = keyof Site["controls"];
export type Region = keyof Site["regions"];
