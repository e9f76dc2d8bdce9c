import type { VNode } from "preact";
import { fullTurn } from "../../../protocol/full-turn.js";
import type { Budget } from "../../../protocol/setup.js";

const FIELDS: [keyof Budget, string][] = [
  ["tokens", "Tokens a seat"],
  ["turn_tokens", "Tokens a turn"],
  ["turns", "Turns a seat"],
  ["passes", "Passes"],
  ["cost", "Cost in all"],
];

/** As typed, so that "0.0" on the way to "0.05" is left alone. */
export type TypedBudget = Partial<Record<keyof Budget, string>>;

export const budgetOf = (typed: TypedBudget): Budget =>
  Object.fromEntries(Object.entries(typed).flatMap(([key, value]) => (value ? [[key, Number(value)]] : [])));

export function BudgetFields({
  typed,
  usual = {},
  onChange,
}: {
  typed: TypedBudget;
  usual?: Budget;
  onChange(typed: TypedBudget): void;
}): VNode {
  const cap = fullTurn({ ...usual, ...budgetOf(typed) });
  return (
    <div class="budget-fields">
      {FIELDS.map(([key, label]) => (
        <label key={key} class="field">
          {label}
          <input
            type="number"
            min={key === "cost" ? "0.0001" : "1"}
            step={key === "cost" ? "any" : "1"}
            placeholder={String(usual[key] ?? "")}
            value={typed[key] ?? ""}
            onInput={(event) => onChange({ ...typed, [key]: event.currentTarget.value })}
          />
        </label>
      ))}
      {cap && <p class="soft">With this budget, each reply is cut at {cap} tokens. “Tokens a turn” changes that.</p>}
    </div>
  );
}
