import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { briefMarkdown } from "../../../present/markdown.js";
import type { RoundView } from "../../../present/view.js";
import type { Tables } from "../../http/routes/tables.js";
import { post, query, roundPath } from "../api.js";
import { useLoaded } from "../hooks.js";
import { Button } from "../parts/controls.js";
import { goTo, roundPage } from "../route.js";
import { useRound } from "./context.js";
import { Release } from "./release.js";

function Summons(): VNode | null {
  const { view, run, busy } = useRound();
  if (view.outcome !== "PREPARED") return null;
  if (view.withheld && !view.acts.some(({ type }) => type === "released"))
    return <Release what="summons" text={view.report?.answer ?? ""} />;
  const convene = async (): Promise<void> =>
    goTo(roundPage((await post<RoundView>("/api/rounds", { from: view.id })).id));
  return (
    <Button kind="primary" off={busy} onClick={() => run(convene)}>
      Convene the meeting
    </Button>
  );
}

/** What can be done with a round that has ended. */
export function Afterwards(): VNode {
  const { view, send, can, run, busy } = useRound();
  const [remembered, setRemembered] = useState("");
  const tables = useLoaded<Tables>("/api/tables").value?.tables;
  const targets = view.status === "ended" ? (tables?.find(({ key }) => key === view.table)?.handoff_targets ?? []) : [];
  const deliveries = view.acts.filter((act) => act.type === "delivered");
  const isCapped = view.status === "ended" && view.unpaid?.raised === false;
  const start = { table: view.table };
  async function remember(): Promise<void> {
    await post("/api/memory", {
      text: `# ${view.agenda}\n\n${briefMarkdown(view.report ?? { sections: [] })}`,
      source: `minutes of round ${view.id}`,
    });
    setRemembered(view.minutes);
  }
  return (
    <section class="stack" aria-label="What next">
      {view.procedure === "round" && view.status === "ended" && view.outcome === "DEFERRED" && (
        <p class="notice warn">
          Deferred, because an item that a seat raised is still open. You can rule on it now,{" "}
          <a href={roundPage(view.id, "ledger")}>with the open items</a>.
        </p>
      )}
      <div class="row">
        {view.procedure === "preparation" ? (
          <Summons />
        ) : (
          <a class="button" href={`#/new${query({ ...start, follows: view.id })}`}>
            Ask a follow-up
          </a>
        )}
        {isCapped && (
          <Button kind="primary" off={busy} onClick={() => send({ type: "budget", budget: { cost: 1 } })}>
            Let it spend 1.00 more
          </Button>
        )}
        {can("retry") && !isCapped && <Button onClick={() => send({ type: "retry" })}>Retry the failed turn</Button>}
        {can("minutes") && (
          <Button kind="primary" off={busy} onClick={() => send({ type: "minutes" })}>
            Write the answer again
          </Button>
        )}
        {can("check") && !isCapped && <Button onClick={() => send({ type: "check" })}>Check again</Button>}
        {can("pass") && (
          <Button onClick={() => send({ type: "pass" })}>
            {view.procedure === "review" ? "Read on" : "Another pass"}
          </Button>
        )}
        {view.procedure === "round" && view.outcome !== "CONSENSUS" && view.outcome !== "UNREVIEWED" && (
          <a class="button" href={`#/new${query({ ...start, from: view.id })}`}>
            Take it up again
          </a>
        )}
        {view.memory && (
          <Button off={busy || remembered === view.minutes} onClick={() => run(remember)}>
            {remembered === view.minutes ? "Remembered" : "Remember the minutes"}
          </Button>
        )}
        {targets.map((target) => (
          <Button key={target} off={busy} onClick={() => run(() => post(`${roundPath(view.id)}/handoffs`, { target }))}>
            Hand off to {target}
          </Button>
        ))}
      </div>
      {deliveries.map(({ order, ok, target, reply }) => (
        <p key={order} class={ok ? "notice good" : "notice bad"}>
          {ok ? `The public decree was delivered to ${target}.` : `The handoff to ${target} failed.`} {reply}
        </p>
      ))}
    </section>
  );
}
