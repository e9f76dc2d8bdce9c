import type { VNode } from "preact";
import { nameOf } from "../../../present/labels.js";
import type { Position, Statement } from "../../../protocol/ledger.js";
import { Chip, Scroller } from "../parts/controls.js";
import { Icon } from "../parts/icon.js";
import { livery, Shield } from "../parts/shield.js";
import { Ballot } from "./ballot.js";
import { useRound } from "./context.js";
import { ItemEntry } from "./items.js";
import { Versions } from "./versions.js";

/** Past this many statements, those that nobody supports get no column. */
const MOST_COLUMNS = 9;

const stance = ({ disposition, supports }: Position): string => `${disposition} ${supports.join(", ")}`.trim();

function Matrix(): VNode {
  const { view } = useRound();
  const isBacked = ({ supporters, ownSupport }: Statement): boolean => ownSupport || supporters.length > 0;
  const statements = view.statements.length > MOST_COLUMNS ? view.statements.filter(isBacked) : view.statements;
  const targets = [
    ...view.versions.map((_, index) => ({ id: `motion v${index + 1}`, short: `v${index + 1}`, author: undefined })),
    ...statements.map(({ letter, seat }) => ({ id: letter, short: letter, author: seat })),
  ];
  const colour = (author?: string): Record<string, string> | undefined => (author ? livery(view, author) : undefined);
  return (
    <Scroller label="Who supports what">
      <table class="matrix">
        <thead>
          <tr>
            <th scope="col">Seat</th>
            <th scope="col">Disposition</th>
            {targets.map(({ id, short, author }) => (
              <th key={id} scope="col" title={author ? `By ${nameOf(view, author)}` : id}>
                <span class="token" style={colour(author)}>
                  {short}
                </span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {view.ledger.map(({ seat, name, disposition, supports, qualified, repeats, failure }) => (
            <tr key={seat}>
              <th scope="row">
                <Shield view={view} seat={seat} /> {name}
              </th>
              <td>
                <Chip word={disposition} />{" "}
                <span class="soft">
                  {[qualified && "qualified", repeats && "repeats another", failure?.cause].filter(Boolean).join(", ")}
                </span>
              </td>
              {targets.map(({ id, author }) => (
                <td key={id}>
                  {supports.includes(id) ? (
                    <span
                      class={author === seat ? "vote own" : "vote"}
                      style={colour(author)}
                      role="img"
                      aria-label={`supports ${id}${author === seat ? ", its own" : ""}`}
                    >
                      <Icon name="check" />
                    </span>
                  ) : (
                    <span class="no-vote" />
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
        <tfoot hidden={targets.length === 0}>
          <tr>
            <th scope="row">Support</th>
            <td class="soft">A hollow tick is a seat’s own statement</td>
            {targets.map(({ id }) => (
              <td key={id}>{view.ledger.filter(({ supports }) => supports.includes(id)).length}</td>
            ))}
          </tr>
        </tfoot>
      </table>
    </Scroller>
  );
}

function Moves(): VNode | null {
  const { view } = useRound();
  if (view.passes.length < 2) return null;
  const moves = view.passes.flatMap((pass, index) =>
    pass.flatMap((after) => {
      const before = view.passes[index - 1]?.find(({ seat }) => seat === after.seat);
      return before?.turn && stance(before) !== stance(after) ? [{ before, after, pass: index + 1 }] : [];
    }),
  );
  return (
    <section class="stack">
      <h2 class="rule">Who moved</h2>
      {moves.length === 0 && <p class="soft">No seat has changed its position.</p>}
      <ul class="stack tight">
        {moves.map(({ before, after, pass }) => (
          <li key={`${after.seat} ${pass}`} class="row move">
            <b>{after.name}</b> <Chip word={before.disposition}>{stance(before)}</Chip> to{" "}
            <Chip word={after.disposition}>{stance(after)}</Chip> <span class="soft end">in pass {pass}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Ledger(): VNode {
  const { view } = useRound();
  // While the round waits for rulings, the open items are shown above.
  const shownAbove = view.status === "paused" && view.report !== undefined;
  const items = view.items.filter(({ ruling }) => !shownAbove || (ruling && ruling.ruling !== "defer"));
  return (
    <div class="stack loose">
      {view.ballots && <Ballot ballots={view.ballots} />}
      <Matrix />
      <Moves />
      {view.versions.length > 0 && <Versions versions={view.versions} />}
      {items.length > 0 && (
        <section class="stack">
          <h2 class="rule">Items and rulings</h2>
          <ul class="stack">
            {items.map((item) => (
              <ItemEntry key={item.id} item={item} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
