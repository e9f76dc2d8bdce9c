import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { nameOf } from "../../../present/labels.js";
import { reachWords } from "../../../present/reach.js";
import { hasEnded } from "../../../protocol/status.js";
import { Button } from "../parts/controls.js";
import { OPERATOR } from "../parts/shield.js";
import { counted, when } from "../words.js";
import { Afterwards } from "./afterwards.js";
import { BudgetFields, budgetOf, type TypedBudget } from "./budget.js";
import { useRound } from "./context.js";
import { ItemEntry, isOpen } from "./items.js";
import { MyTurn } from "./my-turn.js";
import { SeatOrders } from "./one-seat.js";
import { NextCalls } from "./preflight.js";
import { Relay } from "./relay.js";

function Orders(): VNode {
  const { view, send, can, busy } = useRound();
  const ending = view.form === "ballot" ? "Go to the second ballot" : "Go to the minutes";
  const needsPass = view.amended && view.depth === "classic" && can("pass");
  return (
    <div class="row">
      {can("minutes") && (
        <Button kind={needsPass ? undefined : "primary"} off={busy} onClick={() => send({ type: "minutes" })}>
          {view.procedure === "parley" ? "End the talk" : view.ballots?.second ? "Go to the minutes" : ending}
        </Button>
      )}
      {can("pass") && view.procedure === "round" && (
        <Button kind={needsPass ? "primary" : undefined} off={busy} onClick={() => send({ type: "pass" })}>
          Another pass
        </Button>
      )}
      <p class="soft">{reachWords(view, ["minutes", "pass"])}</p>
    </div>
  );
}

function Rulings(): VNode {
  const { view } = useRound();
  const open = view.items.filter(isOpen);
  const isRound = view.procedure === "round";
  return (
    <section class="card call stack">
      <h2>{open.length > 0 ? `${counted(open.length, "item")} for your ruling` : "Every item is ruled on"}</h2>
      {isRound ? (
        <ul class="stack">
          {open.map((item) => (
            <ItemEntry key={item.id} item={item} />
          ))}
        </ul>
      ) : (
        <p>Rule on them under Claims, or go to the minutes and leave them open.</p>
      )}
      {view.amended && view.depth === "classic" && (
        <p>It takes another pass for the seats to support what you accepted.</p>
      )}
      <Orders />
    </section>
  );
}

function OutOfBudget(): VNode {
  const { view, send } = useRound();
  const [typed, setTyped] = useState<TypedBudget>({});
  function renew(event: Event): void {
    event.preventDefault();
    void send({ type: "budget", budget: budgetOf(typed) });
  }
  return (
    <form class="card call stack" onSubmit={renew}>
      <h2>The budget is used up ({view.used_up})</h2>
      <p>No conclusion was made up. Add to the budget, the same for every seat, and the round goes on.</p>
      <BudgetFields typed={typed} onChange={setTyped} />
      <div class="row">
        <button type="submit" class="primary">
          Add to the budget
        </button>
        <Orders />
      </div>
    </form>
  );
}

function Standstill(): VNode | null {
  const { view } = useRound();
  const { status } = view;
  if (status === "running" || status === "awaiting") return null;
  if (hasEnded(status)) return <Afterwards />;
  if (status === "preflight") return <NextCalls />;
  if (status === "paused" && view.report) return <Rulings />;
  if (status === "halted" && view.used_up && !view.commands.includes("go")) return <OutOfBudget />;
  const why = {
    gated: "Step mode: no model is called until you say GO.",
    paused: "Paused. No turn starts until you say GO.",
    waiting: `Waiting until ${when(view.not_before)}, when every seat has woken.`,
    interrupted:
      "Round Table stopped in mid-round. The finished turns are kept. An unfinished one may already have been sent, so it waits for your GO.",
    halted: "Stopped. GO goes on from the finished turns.",
  }[status];
  return (
    <>
      <p class="notice warn">{why}</p>
      {Boolean(view.reach.go?.length) && <NextCalls />}
      <Orders />
    </>
  );
}

/** Whatever waits for the operator now. */
export function WhatNext(): VNode {
  const { view } = useRound();
  const notices = hasEnded(view.status) ? [] : view.notices;
  const calls = view.turns.flatMap(({ seat, live }) => (live?.notice ? `${nameOf(view, seat)}: ${live.notice}` : []));
  return (
    <>
      {[...new Set([...notices, ...calls])].map((notice) => (
        <p key={notice} class="notice warn" role="status">
          {notice}
        </p>
      ))}
      {view.turns
        .filter(({ status }) => status === "relayed")
        .map((turn) =>
          turn.seat === OPERATOR ? <MyTurn key={turn.turn} turn={turn} /> : <Relay key={turn.turn} turn={turn} />,
        )}
      <Standstill />
      <SeatOrders />
    </>
  );
}
