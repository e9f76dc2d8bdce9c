import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameOf } from "../../../present/labels.js";
import type { RoundView } from "../../../present/view.js";
import type { Claim } from "../../../protocol/procedures/document-review/claims.js";
import type { ReviewStanding } from "../../../protocol/procedures/document-review/standing.js";
import { Chip, Fold } from "../parts/controls.js";
import { counted, isUnderWay } from "../words.js";
import { useRound } from "./context.js";
import { ItemEntry } from "./items.js";

type Packet = ReviewStanding["review"]["packets"][number];

function ClaimEntry({ claim }: { claim: Claim }): VNode {
  const { view } = useRound();
  const { evidence, supporters, disputes, history, status } = claim;
  if (!view.items.some(({ id }) => id === claim.id)) {
    const fate = claim.sameAs ? `is the same as item ${claim.sameAs}` : `was withdrawn by ${nameOf(view, claim.seat)}`;
    return (
      <li class="soft">
        Item {claim.id} {fate}: {claim.text}
      </li>
    );
  }
  return (
    <ItemEntry item={{ ...claim, kind: claim.weight ? `${claim.weight}, ${status}` : status }}>
      <figure>
        <q>{evidence.quotation}</q>
        <figcaption>
          {evidence.found ? `Found in paragraph ${evidence.paragraph}` : <Chip word="not in the text" tone="bad" />}
        </figcaption>
      </figure>
      <p class="soft">Supported by {supporters.map((seat) => nameOf(view, seat)).join(", ") || "no seat"}</p>
      {disputes.map(({ seat, words }) => (
        <p key={seat} class="notice bad">
          <b>{nameOf(view, seat)} disputes it.</b> {words}
        </p>
      ))}
      <Fold title="History">
        <ol class="bullets">
          {history.map(({ seat, did, words }, index) => (
            <li key={index}>
              <b>{seat === "operator" ? "You" : nameOf(view, seat)}</b> {did} it. {words}
            </li>
          ))}
        </ol>
      </Fold>
    </ItemEntry>
  );
}

function progressOf(view: RoundView, { number }: Packet): { tone: string; words: string } {
  const turns = view.turns.filter(({ pass, kind }) => pass === number && kind !== "verdict");
  if (turns.length === 0) return { tone: "plain", words: "not yet read" };
  if (turns.some(isUnderWay)) return { tone: "live", words: "being read" };
  const readers = new Set(turns.flatMap(({ seat, kind, reply }) => (kind === "reading" && reply ? seat : []))).size;
  return {
    tone: readers === view.seats.length ? "good" : "warn",
    words: `${readers} of ${view.seats.length} seats answered`,
  };
}

/** A document review's packets, and the claims that the chosen one drew. */
export function Claims(): VNode {
  const view: RoundView & Partial<ReviewStanding> = useRound().view;
  const { packets = [], claims = [] } = view.review ?? {};
  const [chosen, choose] = useState<number>();
  const shown = packets.find(({ number }) => number === (chosen ?? claims[0]?.packet)) ?? packets[0];
  const drawnBy = (packet: Packet): Claim[] => claims.filter((claim) => claim.packet === packet.number);
  return (
    <div class="stack loose">
      <ol class="packets" aria-label="Chapters">
        {packets.map((packet) => {
          const { tone, words } = progressOf(view, packet);
          const own = drawnBy(packet).filter(({ sameAs }) => !sameAs);
          const disputed = own.filter(({ status, ruling }) => status === "disputed" && !ruling).length;
          return (
            <li key={packet.number}>
              <button
                type="button"
                class={tone}
                title={words}
                aria-pressed={packet === shown}
                onClick={() => choose(packet.number)}
              >
                <b>{packet.title}</b>
                <span class="soft">
                  {own.length > 0 ? counted(own.length, "claim") : tone === "good" ? "no claims" : words}
                  {disputed > 0 && `, ${disputed} disputed`}
                </span>
              </button>
            </li>
          );
        })}
      </ol>
      {shown && (
        <section class="stack">
          <h2>{shown.title}</h2>
          <p class="soft">
            ¶{shown.first}–{shown.last}: {progressOf(view, shown).words}.
          </p>
          <ul class="stack loose">
            {drawnBy(shown).map((claim) => (
              <ClaimEntry key={claim.id} claim={claim} />
            ))}
          </ul>
        </section>
      )}
    </div>
  );
}
