import type { VNode } from "preact";
import { nameOf, STANCE_WORDS } from "../../../present/labels.js";
import { turnBlocks } from "../../../present/turns.js";
import type { Stance } from "../../../protocol/procedures/round/stances.js";
import { Chip, PrivateChip, Scroller } from "../parts/controls.js";
import { Prose } from "../parts/prose.js";
import { Shield } from "../parts/shield.js";
import type { Tone } from "../words.js";
import { Blocks } from "./blocks.js";
import { useRound } from "./context.js";

/** Only a seat's own earlier words are green: no objection is no confirmation. */
const TONES: Record<Stance["stance"], Tone> = { said: "good", accepted: "plain", disputed: "bad", unsure: "warn" };

function Cell({ stance }: { stance?: Stance }): VNode {
  if (!stance) return <td class="soft">not checked</td>;
  return (
    <td>
      <Chip word={STANCE_WORDS[stance.stance]} tone={TONES[stance.stance]} />
      {stance.words && <p>{stance.stance === "said" ? `“${stance.words}”` : stance.words}</p>}
    </td>
  );
}

function Points(): VNode | null {
  const { view } = useRound();
  const seats = view.seats.filter(({ key }) =>
    view.points.some(({ stances }) => stances.some(({ seat }) => seat === key)),
  );
  if (seats.length === 0) return null;
  return (
    <section class="stack">
      <h2 class="rule">Who says what, point by point</h2>
      <Scroller label="Points and seats">
        <table class="points">
          <thead>
            <tr>
              <th scope="col">Point</th>
              {seats.map(({ key, name }) => (
                <th key={key} scope="col">
                  <Shield view={view} seat={key} /> {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {view.points.map(({ text, marked = text, stances, revised }) => (
              <tr key={text}>
                <th scope="row">
                  <Prose text={marked} />
                  {revised && <p class="soft">Revised since, not checked again</p>}
                </th>
                {seats.map(({ key }) => (
                  <Cell key={key} stance={stances.find(({ seat }) => seat === key)} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </section>
  );
}

function Openings(): VNode | null {
  const { view } = useRound();
  const openings = view.statements.flatMap(
    ({ turn: id }) => view.turns.find(({ turn, kind }) => turn === id && kind === "opening") ?? [],
  );
  if (openings.length < 2) return null;
  return (
    <section class="stack">
      <h2 class="rule">What each said alone</h2>
      <Scroller label="The openings, side by side">
        <ul class="openings">
          {[...new Set(openings)].map((turn) => {
            const [own, ...corrections] = turnBlocks(view, turn, view.statements);
            return (
              <li key={turn.turn} class="card stack tight">
                <h3>
                  <Shield view={view} seat={turn.seat} /> {nameOf(view, turn.seat)} <PrivateChip label={turn.label} />
                </h3>
                {own?.type === "quote" && <Prose text={own.text} />}
                <Blocks section={{ title: "Corrections", blocks: corrections }} />
              </li>
            );
          })}
        </ul>
      </Scroller>
    </section>
  );
}

/** The seats beside each other, across the whole page. */
export function Comparison(): VNode | null {
  const { view } = useRound();
  if (!view.report || view.procedure !== "round") return null;
  return (
    <div class="comparison stack loose">
      <Points />
      <Openings />
    </div>
  );
}
