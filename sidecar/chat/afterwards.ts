// What a chat does with words and rounds besides debate them: remember, hand off, remove.
import { redactionNotice } from "../../base/redaction/redact.js";
import { Refusal } from "../../base/refusal.js";
import { minutesSource } from "../clerk/ports/recall.js";
import { listed } from "../present/labels.js";
import { briefMarkdown } from "../present/markdown.js";
import { shortLine } from "../present/markup.js";
import { afterRemoval } from "../present/removal.js";
import { showBlock } from "../present/style.js";
import type { RoundView } from "../present/view.js";
import { hasEnded } from "../protocol/status.js";
import { foldedQuotation } from "./acknowledge.js";
import { askBeforeRemoving } from "./asks.js";
import type { Exchange } from "./exchange.js";

/** Each note gets a source of its own, so that it can be forgotten alone. A round's minutes replace its earlier ones. */
export async function remember(exchange: Exchange, text: string, round?: string): Promise<void> {
  const { services, reader } = exchange.setting;
  if (reader.caller.role !== "operator") throw new Refusal("forbidden", "The chair's memory is the operator's alone.");
  if (!text) throw new Refusal("invalid", 'Put what to keep after the colon, as in "remember: we ship on Fridays".');
  const source = round ? minutesSource(round) : `chat, ${new Date().toISOString().slice(0, 10)}`;
  const { text: kept, count } = services.redactor.redact(text);
  await services.memory.remember(kept, source, round ? "replace" : "rename");
  exchange.acted = true;
  exchange.note("Remembered. Only the chair will read it.");
  if (count > 0) exchange.note(redactionNotice(count, "this note"));
}

export async function rememberMinutes(exchange: Exchange, { status, id, agenda, report }: RoundView): Promise<void> {
  if (!hasEnded(status) || !report) throw new Refusal("conflict", "This round has no minutes yet.");
  exchange.shows = false;
  await remember(exchange, `# ${agenda}\n\n${briefMarkdown(report)}`, id);
}

export async function handOff(exchange: Exchange, view: RoundView, named: string | undefined): Promise<void> {
  const { services, reader } = exchange.setting;
  const targets = services.clerk.handoffTargets(view.table);
  const choices = targets.map((each) => `"hand off ${each}"`);
  if (!named && targets.length > 1) throw new Refusal("invalid", `Say where: ${listed(choices, "disjunction")}.`);
  const target = named ?? targets[0] ?? "bridge";
  const { acts } = await services.clerk.handOff(view.id, target, reader.caller);
  [exchange.view, exchange.shows, exchange.acted] = [undefined, false, true];
  const act = acts.findLast(({ type }) => type === "delivered");
  if (act?.type !== "delivered") return;
  exchange.note(
    act.ok ? `The answer was delivered to ${target}.` : `The answer did not reach ${target}. ${act.reply ?? ""}`,
  );
  if (act.ok && act.reply) exchange.notes.push(foldedQuotation("Its reply", target, act.reply, reader.style));
}

/** Only the reply to the question removes, so a stray button or a pasted command erases nothing. */
export async function remove(exchange: Exchange, view: RoundView, isConfirmed: boolean): Promise<void> {
  const { services, reader, held } = exchange.setting;
  if (!isConfirmed || held?.onYes?.type !== "remove_confirmed") {
    exchange.ask = askBeforeRemoving(view);
    return;
  }
  const removal = await services.clerk.remove(view.id, reader.caller);
  exchange.endThread();
  exchange.acted = true;
  const [, ...leftovers] = afterRemoval(removal);
  exchange.note(["The round is removed.", ...leftovers].join(" "));
  const items = removal.rounds.map(({ title }) => shortLine(title, 80));
  if (items.length > 0) exchange.notes.push(showBlock({ type: "list", items }, reader.style));
}
