import type { Conversation } from "../../chat/conversation.js";
import { showLive, statusLine } from "../../chat/live.js";
import type { Reader } from "../../chat/message.js";
import type { RoundView } from "../../present/view.js";
import { messageOfTurn, type PipeRequest } from "./request.js";
import { type Citation, citationsOf } from "./sources.js";

/** Open WebUI saves the whole view at each redraw, so redraws are paced. Statuses are not. */
const REDRAW_MS = 400;
const SIGN_OF_LIFE_MS = 10_000;
/** If Open WebUI itself ends, the last view stays in the chat for good, and nothing can redraw it. */
const IF_CUT_OFF = "*If the times here stand still, Round Table was restarted. Say `go` to go on.*";

export type PipeEvent =
  | { type: "status" | "view"; text: string }
  | { type: "alive" }
  | { type: "reply"; text: string; status: string; follow_ups: string[]; sources?: Citation[] }
  | { type: "search"; query: string };

interface Line {
  send(event: PipeEvent): Promise<void>;
  /** Aborts when the pipe has gone. That is not Stop: the round goes on. */
  signal: AbortSignal;
}

/** Answers one turn: a status at each change, the live view, and last the reply. */
export async function streamReply(
  conversation: Conversation,
  turn: PipeRequest,
  reader: Reader,
  { send, signal }: Line,
): Promise<void> {
  let latest: RoundView | undefined;
  const sent = { status: "", view: "" };
  const update = async (type: keyof typeof sent, text: string): Promise<void> => {
    if (sent[type] === text) return;
    sent[type] = text;
    await send({ type, text });
  };
  let isDrawing = false;
  const redraw = async (): Promise<void> => {
    if (isDrawing) return;
    isDrawing = true;
    if (latest) await update("view", `${showLive(latest, reader.style, Date.now())}\n\n${IF_CUT_OFF}`);
    else await update("status", "Getting ready");
    isDrawing = false;
  };
  const timers = [setInterval(redraw, REDRAW_MS), setInterval(() => send({ type: "alive" }), SIGN_OF_LIFE_MS)];
  const onChange = (view: RoundView): Promise<void> => {
    latest = view;
    return update("status", statusLine(view));
  };
  const reply = await conversation.answer(messageOfTurn(turn), reader, { signal, onChange }).finally(() => {
    for (const timer of timers) clearInterval(timer);
  });
  const appended = reply.repeated || !reply.view ? "*There is nothing to add to this reply.*" : reply.text;
  await send({
    type: "reply",
    text: turn.continued ? `\n\n${appended}` : reply.text,
    status: reply.status,
    follow_ups: reply.buttons,
    sources: turn.continued ? [] : citationsOf(reply.view),
  });
}
