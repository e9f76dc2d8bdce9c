import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { capital, nameOf, PROCEDURE_NAMES } from "../../../present/labels.js";
import type { RoundView } from "../../../present/view.js";
import type { Command } from "../../../protocol/commands.js";
import { hasEnded } from "../../../protocol/status.js";
import { post, query, roundPath } from "../api.js";
import { type Followed, useFollowed } from "../follow.js";
import { useAction, useTitle } from "../hooks.js";
import { Alert } from "../parts/controls.js";
import { OPERATOR } from "../parts/shield.js";
import { roundPage } from "../route.js";
import { Table } from "../table/table.js";
import { when } from "../words.js";
import { Answer } from "./answer.js";
import { Claims } from "./claims.js";
import { Comparison } from "./comparison.js";
import { type Round, RoundContext, useRound } from "./context.js";
import { Gates } from "./gates.js";
import { Ledger } from "./ledger.js";
import { Minutes } from "./minutes.js";
import { Monitor } from "./monitor.js";
import { Papers } from "./papers.js";
import { Proceedings } from "./proceedings.js";
import { RecordPanel } from "./record.js";
import { SeatButton, SeatPanel } from "./seat.js";
import { WhatNext } from "./what-next.js";

const HEADING_LENGTH = 400;
const PANELS = {
  minutes: Minutes,
  proceedings: Proceedings,
  ledger: Ledger,
  claims: Claims,
  papers: Papers,
  record: RecordPanel,
};
type Tab = keyof typeof PANELS;

function tabsOf({ procedure }: RoundView): Tab[] {
  const standing: Tab[] = procedure === "round" ? ["ledger"] : procedure === "review" ? ["claims"] : [];
  return ["minutes", "proceedings", ...standing, "papers", "record"];
}

function usualTab({ status, report, procedure }: RoundView): Tab {
  if (procedure === "review" && !hasEnded(status)) return "claims";
  if (status === "preflight") return "papers";
  if (status === "paused" && report && procedure === "round") return "ledger";
  return report ? "minutes" : "proceedings";
}

function Panel({ tab: asked, seat }: { tab?: string; seat?: string }): VNode {
  const { view } = useRound();
  const tabs = tabsOf(view);
  const tab = tabs.find((each) => each === asked) ?? usualTab(view);
  const Shown = PANELS[tab];
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    if (seat) bar.current?.scrollIntoView({ block: "nearest" });
  }, [seat]);
  return (
    <>
      <nav class="tabs" aria-label="This round" ref={bar}>
        {tabs.map((each) => (
          <a key={each} href={roundPage(view.id, each)} aria-current={!seat && each === tab}>
            {capital(each)}
          </a>
        ))}
        {seat && (
          <a href={roundPage(view.id, "seats", seat)} aria-current="true">
            {seat === OPERATOR ? "You" : nameOf(view, seat)}
          </a>
        )}
      </nav>
      {seat ? <SeatPanel seatKey={seat} /> : <Shown />}
    </>
  );
}

function Layout({ tab, seat, connection }: { tab?: string; seat?: string; connection?: string }): VNode {
  const { view, problem } = useRound();
  const whatNext = useRef<HTMLDivElement>(null);
  const kind = view.procedure === "round" ? capital(view.form) : PROCEDURE_NAMES[view.procedure];
  useTitle(view.agenda.slice(0, HEADING_LENGTH));
  useLayoutEffect(() => {
    // When the control that was used goes away, the keyboard carries on from whatever waits next.
    if (document.activeElement === document.body) whatNext.current?.focus({ preventScroll: true });
  }, [view.version]);
  return (
    <>
      <Gates />
      <div class="room">
        <div class="hall">
          <div class="agenda">
            <p class="eyebrow">{[view.table_name, kind, when(view.opened)].join(" · ")}</p>
            <h1 class={view.agenda.length > 110 ? "long" : ""}>{view.agenda.slice(0, HEADING_LENGTH)}</h1>
          </div>
          <Table view={view} chosen={seat} />
          <div class="row take-seat">
            <SeatButton />
            {view.statements.some(({ supporters }) => supporters.length > 0) && (
              <p class="soft end legend">A line runs from each seat to the statement that it supports.</p>
            )}
          </div>
        </div>
        <div class="side stack loose">
          <Answer />
          <div class="what-next stack" ref={whatNext} tabIndex={-1}>
            <WhatNext />
          </div>
          <Panel tab={tab} seat={seat} />
        </div>
      </div>
      <Comparison />
      <div class="toasts">
        <Alert problem={connection ?? problem} />
      </div>
    </>
  );
}

function Absent({ id, problem }: Followed & { id: string }): VNode {
  if (problem?.code !== "locked")
    return (
      <div class="page">
        <Alert problem={problem?.message} />
      </div>
    );
  return (
    <div class="page narrow stack">
      <h1>This round is in the vault</h1>
      <p>The passphrase is never typed into a web page. Unlock the round in a terminal, and it will appear here:</p>
      <pre class="card">roundtable resume {id}</pre>
    </div>
  );
}

export function RoundPage({ id, tab, seat }: { id: string; tab?: string; seat?: string }): VNode {
  const { view, problem } = useFollowed(id);
  const action = useAction();
  const [acknowledged, setAcknowledged] = useState(0);
  // A command that failed for want of a connection is no news once the connection is back.
  useEffect(action.dismiss, [problem?.code]);
  if (!view || problem?.code === "locked") return <Absent id={id} problem={problem} />;

  const send = (command: Command): Promise<boolean> =>
    action.run(async () => {
      // GO is consent to the prompts on show, so it is refused if they may have changed.
      const seen = command.type === "go" && view.status !== "running" ? query({ seen: String(view.version) }) : "";
      setAcknowledged((await post<RoundView>(`${roundPath(id)}/commands${seen}`, command)).version);
    });
  const busy = action.busy || view.version < acknowledged;
  const round: Round = { ...action, view, busy, send, can: (type) => view.commands.includes(type) };
  return (
    <RoundContext.Provider value={round}>
      {tab === "monitor" && seat ? (
        <Monitor seat={seat} connection={problem?.message} />
      ) : (
        <Layout tab={tab} seat={seat} connection={problem?.message} />
      )}
    </RoundContext.Provider>
  );
}
