import { structuredPatch } from "diff";
import { planOf } from "./plan.js";
import { textOf } from "./prompt.js";
import { type State, turnsOf } from "./state.js";

/** Beyond this many changed lines, two texts are only said to differ. */
const MOST_EDITS = 5000;

/** One line for each value, under its path, so that a changed line names the setting. */
function settingLines(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null) {
    return value === undefined
      ? []
      : String(value)
          .split("\n")
          .map((line) => `${path}: ${line}`);
  }
  return Object.entries(value).flatMap(([key, inner]) => {
    // A source's ranking follows from its text, and a picture's hash stands for its bytes.
    if (key === "ranking" || (key === "data" && "sha256" in value)) return [];
    const name = Array.isArray(value) && typeof inner?.key === "string" ? inner.key : key;
    return settingLines(inner, path ? `${path}.${name}` : name);
  });
}

/** The set-up, and each seat's first prompt, sent or waiting to be. */
function partsOf(state: State): Map<string, string> {
  const { setup, passages, chairFiles } = state.operator;
  const order = setup.seats.map(({ key }) => key).join(", ");
  const parts = new Map([
    ["set-up", settingLines({ ...setup, order, passages, chair_files: chairFiles }, "").join("\n")],
  ]);
  for (const { key } of setup.seats) {
    const sent = turnsOf(state.operator, (turn) => turn.seat === key && turn.prompt !== undefined)[0]?.prompt;
    const prompt =
      sent ??
      planOf(state)
        .upcoming.find(({ seat }) => seat === key)
        ?.prompt();
    if (!prompt) continue;
    const { messages: _, ...settings } = prompt;
    parts.set(`opening prompt of ${key}`, [textOf(prompt), ...settingLines(settings, "")].join("\n"));
  }
  return parts;
}

/** Every way in which two rounds began differently, as unified diffs. None if they began alike. */
export function differences(first: State, second: State): string[] {
  const [a, b] = [partsOf(first), partsOf(second)];
  return [...new Set([...a.keys(), ...b.keys()])].flatMap((part) => {
    const [before = "", after = ""] = [a.get(part), b.get(part)];
    if (before === after) return [];
    const patch = structuredPatch("", "", `${before}\n`, `${after}\n`, "", "", {
      context: 0,
      maxEditLength: MOST_EDITS,
    });
    const hunks = patch?.hunks.flatMap(({ oldStart, newStart, lines }) => [
      `@@ -${oldStart} +${newStart} @@`,
      ...lines,
    ]);
    return [
      [
        `--- ${first.opened.id}: ${part}`,
        `+++ ${second.opened.id}: ${part}`,
        ...(hunks ?? ["They differ almost throughout."]),
      ].join("\n"),
    ];
  });
}
