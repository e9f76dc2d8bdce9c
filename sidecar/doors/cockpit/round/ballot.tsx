import type { VNode } from "preact";
import { nameOf } from "../../../present/labels.js";
import type { Standing, Tally } from "../../../protocol/ledger.js";
import { Chip, Scroller } from "../parts/controls.js";
import { useRound } from "./context.js";

type Choice = Tally["choices"][number]["choice"];

export function Ballot({ ballots: { first, second } }: { ballots: NonNullable<Standing["ballots"]> }): VNode {
  const { view } = useRound();
  const { leaders } = second ?? first;
  const words = (choice?: Choice): string | undefined =>
    typeof choice === "number" ? view.options[choice - 1] : choice;
  const choiceOf = (tally: Tally | undefined, key: string): Choice | undefined =>
    tally?.choices.find(({ seat }) => seat === key)?.choice;
  const votes = (tally: Tally | undefined, key: number): VNode | string =>
    tally ? (
      <span class="votes">
        {tally.counts[key]}
        <i style={{ width: `${((tally.counts[key] ?? 0) / view.seats.length) * 6}rem` }} />
      </span>
    ) : (
      ""
    );
  const head = (subject: string): VNode => (
    <thead>
      <tr>
        {[subject, "First ballot", "Second ballot"].map((cell) => (
          <th key={cell} scope="col">
            {cell}
          </th>
        ))}
      </tr>
    </thead>
  );
  return (
    <Scroller label="The ballot">
      <table>
        {head("Option")}
        <tbody>
          {view.options.map((option, index) => (
            <tr key={index}>
              <th scope="row">
                <span class="soft">{index + 1}.</span> {option}{" "}
                {leaders.includes(index + 1) && (
                  <Chip word={leaders.length > 1 ? "tied" : "leads"} tone={leaders.length > 1 ? "warn" : "good"} />
                )}
              </th>
              <td>{votes(first, index)}</td>
              <td>{votes(second, index)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <table>
        {head("Seat")}
        <tbody>
          {view.seats.map(({ key }) => {
            const [before, after] = [choiceOf(first, key), choiceOf(second, key)];
            const moved = typeof before === "number" && typeof after === "number" && before !== after;
            return (
              <tr key={key}>
                <th scope="row">{nameOf(view, key)}</th>
                <td>{words(before)}</td>
                <td>
                  {words(after)} {moved && <Chip word="moved" tone="warn" />}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Scroller>
  );
}
