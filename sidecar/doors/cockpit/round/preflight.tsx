import type { VNode } from "preact";
import type { RoundView, SeatView, Upcoming } from "../../../present/view.js";
import { query } from "../api.js";
import { Button, Chip, Fold, PrivateChip } from "../parts/controls.js";
import { OPERATOR, Shield } from "../parts/shield.js";
import { convened } from "../setup/draft.js";
import { Whereabouts } from "../table/seat-label.js";
import { counted, turnTitle, when } from "../words.js";
import { useRound } from "./context.js";
import { LinkOffer } from "./offer.js";
import { ExactPrompt } from "./prompt.js";
import { Release } from "./release.js";

function Recipient({ seat, call }: { seat: SeatView; call?: Upcoming }): VNode {
  const { view } = useRound();
  return (
    <li class="entry">
      <Shield view={view} seat={seat.key} />
      <div class="stack tight">
        <div class="row">
          <b>{seat.name}</b>
          <Whereabouts seat={seat} />
          <span class="soft">
            {seat.model ?? seat.kind} · {seat.destination}
          </span>
          {call && <PrivateChip label={call.label} />}
          {seat.presence === "AWAKE" && <Chip word="awake" tone="good" />}
          {seat.presence === "NOT_READY" && <Chip word="not ready" tone="bad" />}
          {seat.presence === "SLEEPING" && <Chip word={`sleeping until ${when(seat.wakes)}`} tone="ask" />}
        </div>
        {seat.caution && <p class="notice warn">{seat.caution}</p>}
        {call?.fits === false && <p class="notice bad">This is too long for {seat.name}, which will not be called.</p>}
        {call && (
          <Fold title={`Exact prompt: ${turnTitle(call).toLowerCase()}`}>
            <ExactPrompt prompt={call.prompt} />
          </Fold>
        )}
      </div>
    </li>
  );
}

function Estimate({ estimate }: { estimate: NonNullable<RoundView["estimate"]> }): VNode {
  const { calls, tokens, cost, unpriced } = estimate;
  return (
    <div class="stack tight">
      <dl class="figures">
        <div>
          <dt>Calls</dt>
          <dd>{calls}</dd>
        </div>
        <div>
          <dt>Tokens, about</dt>
          <dd>{tokens.toLocaleString()}</dd>
        </div>
        <div>
          <dt>Cost, about</dt>
          <dd>{cost?.toFixed(4) ?? (unpriced.length > 0 ? "unknown" : "0")}</dd>
        </div>
      </dl>
      {unpriced.length > 0 && <p class="soft">No price is set for {unpriced.join(", ")}.</p>}
    </div>
  );
}

/** What GO would send, and to whom: the preflight, and each later gate. */
export function NextCalls(): VNode {
  const { view, send, busy } = useRound();
  const first = view.status === "preflight";
  const callTo = (seat: SeatView): Upcoming | undefined => view.upcoming.find((call) => call.seat === seat.key);
  const seats = view.seats.filter((seat) => seat.key !== OPERATOR && (first || view.reach.go?.includes(seat.key)));
  const sleepers = seats.filter(({ presence }) => presence === "SLEEPING");
  const outside = seats.filter(({ local }) => !local);
  const confided = view.files.filter((file) => file.chair_only).length;
  const shared = view.files.length - confided;
  const tooLong =
    view.procedure !== "review" && view.files.length > 0 && (view.excerpts || view.upcoming.some(({ fits }) => !fits));
  return (
    <section class="card call stack">
      <h2>{first ? "Before anything is sent" : "What GO will send"}</h2>
      <p>
        {outside.length > 0
          ? `Your text will leave this machine for ${outside.map(({ name }) => name).join(", ")}.`
          : "Every seat is local, so nothing will leave your machines."}{" "}
        {shared > 0 && `It includes ${counted(shared, "file")}, listed under Papers. `}
        {view.thread.length > 0 &&
          `It includes ${counted(view.thread.length, "earlier question")} of this thread, with the answers. `}
        {confided > 0 && `The chair alone gets ${counted(confided, "private file")}.`}
      </p>
      {first && view.unseen_note && (
        <div class="notice stack">
          <p>
            <PrivateChip label="private" /> The other seats have not seen the chair's note on the last answer:{" "}
            {view.unseen_note}
          </p>
          <Release what="note" text={view.unseen_note} />
        </div>
      )}
      <LinkOffer />
      {view.estimate && <Estimate estimate={view.estimate} />}
      <ul class="stack">
        {seats.map((seat) => (
          <Recipient key={seat.key} seat={seat} call={callTo(seat)} />
        ))}
      </ul>
      <div class="row">
        <Button kind="primary" off={busy} onClick={() => send({ type: "go" })}>
          {sleepers.length > 0 ? "Go on without the sleepers" : "Send it"}
        </Button>
        {sleepers.length > 0 && view.status !== "waiting" && (
          <Button onClick={() => send({ type: "go", wait: true })}>Wait until they wake</Button>
        )}
        {first && convened.has(view.id) && (
          <a class="button" href={`#/new${query({ change: view.id })}`}>
            Change the set-up
          </a>
        )}
        {tooLong && (
          <a
            class="button"
            href={`#/new${query({ [convened.has(view.id) ? "change" : "from"]: view.id, procedure: "review" })}`}
          >
            Review the file chapter by chapter
          </a>
        )}
      </div>
    </section>
  );
}
