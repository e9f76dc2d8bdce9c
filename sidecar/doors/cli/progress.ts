import { createLogUpdate } from "log-update";
import { oneLine } from "../../../base/text.js";
import { statusLine } from "../../chat/live.js";
import { titleOfSeat } from "../../chat/preflight.js";
import type { ClerkClient } from "../../clerk/client.js";
import { liveDraft } from "../../present/draft.js";
import type { RoundView, SeatView } from "../../present/view.js";
import { printable, say } from "./terminal.js";

const REDRAW_MS = 100;
const DRAFT_LINES = 8;

function seatRow(view: RoundView, seat: SeatView, width: number): string {
  const turn = view.turns.find(({ turn: id }) => id === seat.turn);
  const until = turn?.ended ? Date.parse(turn.ended) : Date.now();
  const seconds =
    turn?.started && seat.state !== "queued" ? `${Math.round((until - Date.parse(turn.started)) / 1000)} s` : "";
  const lead = `  ${titleOfSeat(seat).padEnd(width)}  ${seat.state.padEnd(8)} ${seconds.padStart(6)}  `;
  const room = Math.max(10, (process.stderr.columns || 80) - lead.length - 1);
  const arriving = turn?.live && (turn.live.notice ?? oneLine(turn.live.answer.slice(-room)));
  return lead + (arriving ?? oneLine((turn?.failure?.message ?? turn?.reply?.text ?? "").slice(0, room)));
}

function board(view: RoundView): string {
  const width = Math.max(...view.seats.map((seat) => titleOfSeat(seat).length));
  const rows = view.seats.map((seat) => seatRow(view, seat, width));
  const draft = liveDraft(view);
  // A board taller than the window cannot be redrawn, so it shows the end of the draft.
  const tail =
    draft?.text
      .slice(-DRAFT_LINES * (process.stderr.columns || 80))
      .split("\n")
      .slice(-DRAFT_LINES) ?? [];
  return printable([view.phase, ...rows, ...(draft ? ["", `${draft.title}:`, ...tail] : [])].join("\n"));
}

/** Follows a round until it needs the operator or ends: a live board in a terminal, else a line for each change. */
export async function showUntilRest(clerk: ClerkClient, id: string): Promise<RoundView> {
  const redraw = process.stderr.isTTY ? createLogUpdate(process.stderr) : undefined;
  let latest: RoundView | undefined;
  const timer = redraw && setInterval(() => latest && redraw(board(latest)), REDRAW_MS);
  let told = "";
  try {
    for await (const view of clerk.watch(id)) {
      if (view.status !== "running" && view.status !== "waiting") return view;
      latest = view.status === "running" ? view : undefined;
      const line = latest ? statusLine(view) : `Waiting until ${view.not_before} for a sleeping seat. Ctrl-C stops.`;
      if (line !== told && !(redraw && latest)) say(line);
      told = line;
    }
    return await clerk.view(id);
  } finally {
    clearInterval(timer);
    redraw?.clear();
    redraw?.done();
  }
}
