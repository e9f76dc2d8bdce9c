import { messageOf, Refusal } from "../../base/refusal.js";
import { paragraphs } from "../../base/text.js";
import { briefMarkdown, todoMarkdown } from "../present/markdown.js";
import { reportOf } from "../present/report.js";
import type { RoundView } from "../present/view.js";
import { planOf } from "../protocol/plan.js";
import { quote } from "../protocol/prompt.js";
import { actsOf, type State } from "../protocol/state.js";
import { callSeat, obstacle } from "./call-seat.js";
import { within } from "./clock.js";
import type { OpenRound } from "./open-round.js";
import type { Handoff } from "./ports/handoff.js";
import type { Ports } from "./ports/ports.js";
import { seatFor, tableOf } from "./seating.js";

const DELIVERY_MS = 5 * 60_000;
/** The name under which a table's bridge seat takes a handoff. */
const BRIDGE = "bridge";

export function handoffTargets({ config, handoffs }: Ports, table: string): string[] {
  return [...(config.tables[table]?.bridge ? [BRIDGE] : []), ...(handoffs?.targets ?? [])];
}

function handoffOf(state: State): Handoff {
  const report = reportOf(state, "public");
  const todo = report.actions.length > 0 && `## To do\n\n${todoMarkdown(report.actions)}`;
  const decree = paragraphs(briefMarkdown(report), todo);
  return {
    id: state.opened.id,
    agenda: state.opened.setup.agenda,
    outcome: report.outcome,
    decree,
    actions: report.actions,
  };
}

async function toBridge(ports: Ports, state: State, text: string, signal: AbortSignal): Promise<string> {
  const table = tableOf(ports.config, state.opened.setup.table);
  const { seat: who } = await seatFor(ports, table, table.bridge ?? "");
  const seat = await ports.seat(who.key);
  const reason = obstacle(ports, who, seat);
  if (reason || !seat) throw new Error(reason?.message);
  for (let free = false; !free; signal.throwIfAborted()) {
    await new Promise<void>((resolve) => {
      free = !signal.aborted && ports.queues.take(seat.traits.queue, resolve);
      if (free || signal.aborted) resolve();
    });
  }
  const prompt = { messages: [{ role: "user" as const, content: text }] };
  const result = await callSeat(ports, { who, seat, prompt, signal, report: () => undefined });
  ports.queues.release(seat.traits.queue);
  if ("failure" in result) throw new Error(result.failure.message);
  return result.answer.text;
}

const bridgePrompt = ({ agenda, decree }: Handoff): string =>
  paragraphs(
    "The operator hands you the decree of a round table. Say what you will do with it.",
    quote("The question", agenda),
    quote("The decree", decree),
  );

/** Records the intent, delivers, and records what came of it. The same decree goes to a target once. */
export async function handOff(ports: Ports, round: OpenRound, target: string): Promise<void> {
  const { state } = round.snapshot;
  const targets = handoffTargets(ports, state.opened.setup.table);
  if (!targets.includes(target)) {
    const mend =
      targets.length > 0
        ? `Use one of: ${targets.join(", ")}.`
        : "Name a bridge seat, a webhook or Telegram in the config.";
    throw new Refusal("not_found", `There is nowhere called "${target}" to hand off to. ${mend}`);
  }
  if (planOf(state).status !== "ended")
    throw new Refusal(
      "conflict",
      'A decree is handed off after the minutes and before "close". At a pause, say "minutes" first.',
    );
  const handoff = handoffOf(state);
  const text = target === BRIDGE ? bridgePrompt(handoff) : handoff.decree;
  await round.act((head) => {
    const [sent, result] = actsOf(head.public, "handed_off", "delivered")
      .filter((act) => act.target === target)
      .slice(-2);
    if (sent?.type === "handed_off" && sent.text === text && result?.type === "delivered" && result.ok) {
      throw new Refusal("conflict", `This decree has already been delivered to ${target}.`);
    }
    return [{ type: "handed_off", label: "public", target, text }];
  });
  const deliver = async (signal: AbortSignal): Promise<{ ok: boolean; reply?: string }> => {
    try {
      return {
        ok: true,
        reply: await (target === BRIDGE
          ? toBridge(ports, state, text, signal)
          : ports.handoffs?.deliver(target, handoff, signal)),
      };
    } catch (error) {
      return { ok: false, reply: messageOf(error) };
    }
  };
  const { ok, reply } = await within(ports.clock, DELIVERY_MS, deliver, () => ({
    ok: false,
    reply: "It did not answer in time.",
  }));
  await round.act(() => [
    { type: "delivered", label: "public", target, ok, reply: reply && ports.redactor.redact(reply).text },
  ]);
}

/** For doors that answer with success or failure. It refuses if the latest delivery failed, and else gives its reply. */
export function mustHaveArrived({ acts }: RoundView): string | undefined {
  const act = acts.findLast((each) => each.type === "delivered");
  if (act && !act.ok) throw new Refusal("unavailable", `The decree did not reach ${act.target}. ${act.reply}`);
  return act?.reply;
}
