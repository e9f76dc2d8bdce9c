// From a question to its preflight, and past that where the person has said not to be asked.
import { Refusal } from "../../base/refusal.js";
import { counted } from "../../base/text.js";
import { isMarkedPrivate } from "../clerk/private-mark.js";
import { listed } from "../present/labels.js";
import { shortLine } from "../present/markup.js";
import type { RoundView } from "../present/view.js";
import { beyond, termsOf } from "./agreement.js";
import { askAboutBudget, askAboutPrivate, askForOldQuestion } from "./asks.js";
import type { Exchange } from "./exchange.js";
import { requestWithOffer } from "./fetching.js";
import type { Words } from "./message.js";
import { strayLimit } from "./money.js";
import { beginsWithThanks } from "./phrases.js";
import { beginsAsAddition } from "./preflight-words.js";
import { questionBeside } from "./private-words.js";
import { addedTo, keepsFiles, openerOf, requestOf } from "./request.js";

/**
 * Words that are marked as private, or that hold a limit which cannot be read, open no round until the person has been
 * asked. `answer` is what they then said.
 */
export async function open(
  exchange: Exchange,
  words: Words,
  answer?: "new_question" | "ask_everyone" | "add_it",
): Promise<void> {
  const toEveryone = answer === "ask_everyone";
  const { message, reader } = exchange.setting;
  const before = await exchange.load();
  const request = requestOf({ ...message, text: words.text, files: words.files }, before);
  if (!toEveryone && isMarkedPrivate(`${request.agenda}\n${request.deliverable?.text ?? ""}`)) {
    exchange.ask = askAboutPrivate(words, reader.caller.role === "operator");
    return;
  }
  const stray = strayLimit(request.agenda ?? "");
  if (stray && !stray.isPrice && !answer) {
    exchange.ask = askAboutBudget(words, stray.line);
    return;
  }
  const waiting = before?.status === "preflight" ? before : undefined;
  const mayAdd = waiting && answer !== "new_question" && !openerOf(words, before).kind;
  const adds = mayAdd && (answer === "add_it" || beginsAsAddition(words.text));
  const whole = adds ? addedTo(waiting, request) : request;
  const view = await exchange.convene({ ...whole, for_everyone: toEveryone || undefined });
  if (stray) exchange.note(`“${stray.line}” is part of your question, and sets no limit on this round.`);
  if (waiting) {
    exchange.setting.replaced.keep(view.id, waiting.id);
    const [old, said] = [waiting.agenda, adds ? view.agenda.slice(waiting.agenda.length).trim() : view.agenda].map(
      (text) => `“${shortLine(text, 60)}”`,
    );
    const change = adds
      ? `${said} is added to your question, ${old}`
      : `${said} takes the place of ${old}, which was not sent`;
    exchange.note(`${change}. Say "undo" to have it as it was.`);
    const dropped = waiting.files
      .map(({ name }) => name)
      .filter((name) => !view.files.some((file) => file.name === name));
    if (dropped.length > 0) exchange.note(`This question goes without ${listed(dropped)}.`);
  }
  const isPlain = !adds && !keepsFiles(words, before) && !beginsWithThanks(words.text) && !toEveryone;
  if (isPlain) await goUnasked(exchange, view, Boolean(words.files?.length));
}

/** Shows the preflight of a replaced question again. Nothing is sent. */
export async function restore(exchange: Exchange, which: "first" | "previous"): Promise<void> {
  const view = await exchange.current();
  const round = exchange.setting.replaced.by(view.id, which);
  if (!round) {
    exchange.ask = askForOldQuestion(view);
    return;
  }
  exchange.turnTo(round);
  const { agenda } = await exchange.current();
  exchange.note(`Your question is “${shortLine(agenda, 60)}” again. “${shortLine(view.agenda, 60)}” was not sent.`);
}

/** Puts the question alone to the table, and the whole message to the chair. It always waits for a go. */
export async function openWithoutPrivate(exchange: Exchange, { text }: Words): Promise<void> {
  const question = questionBeside(text);
  if (!question) throw new Refusal("invalid", "That holds no question apart from what is private. Type one.");
  const request = requestOf({ ...exchange.setting.message, text: question, files: [] }, await exchange.load());
  await exchange.convene({ ...request, files: [{ name: "Your private note", text, chair_only: true }] });
  exchange.note(`The other seats get only this: “${question}”`);
}

/** Only the addresses and the query of a preflight that was shown are fetched. */
export async function fetchOffered(exchange: Exchange, view: RoundView): Promise<void> {
  const { link, message } = exchange.setting;
  if (view.offer && (link.round !== view.id || link.shown?.version !== view.version))
    return exchange.note(
      "That answered an earlier state of the round, so nothing was fetched. This is how it stands now.",
    );
  const fetched = await exchange.convene({ ...(await requestWithOffer(view, message)), for_everyone: true });
  const pages = fetched.files.length - view.files.length;
  const read = pages > 0 ? `${counted(pages, "page")} ${pages > 1 ? "were" : "was"} read.` : "No new page was read.";
  exchange.note(view.offer?.search ? `The search has been sent. ${read}` : read);
  if (fetched.notices.length === 0) await goUnasked(exchange, fetched, true);
}

/** Only a preflight that was shown can be agreed to. */
export async function agree(exchange: Exchange, view: RoundView): Promise<void> {
  const { caller, readsFooter } = exchange.setting.reader;
  if (readsFooter) throw new Refusal("forbidden", 'Through this door each question needs its own "go".');
  if (view.status === "preflight") await exchange.sendIfSeen({ type: "go" });
  else exchange.shows = false;
  if (exchange.view?.status === "preflight") return;
  exchange.agreed = termsOf(view, caller);
  exchange.note('Follow-ups to these seats will go at once. Say "ask me first" to end that.');
}

/** Confirms a new preflight where the person has said not to be asked. */
export async function goUnasked(exchange: Exchange, view: RoundView, bringsSources: boolean): Promise<void> {
  if (view.status !== "preflight" || view.step || view.offer) return;
  const { agreed, setting } = exchange;
  const staysHere = view.procedure === "preparation" && view.seats.every(({ local }) => local);
  const news = agreed ? beyond(agreed, view, setting.reader.caller) : [];
  const isAgreed = agreed && !bringsSources && news.length === 0;
  const what = news.length > 0 ? news.join("; ") : "what it brings with it";
  if (!setting.message.confirmed && !staysHere && !isAgreed)
    return agreed && exchange.note(`This differs from what you agreed to (${what}), so it waits for your go.`);
  if (await wasJustAsked(exchange, view)) return exchange.note("You have just asked this, so it waits for your go.");
  if (!view.excerpts && view.upcoming.every(({ fits }) => fits)) await exchange.send({ type: "go" });
}

async function wasJustAsked({ setting }: Exchange, view: RoundView): Promise<boolean> {
  const round = setting.links.latest()?.round;
  if (!round || round === view.id) return false;
  const before = await setting.services.clerk.view(round, setting.reader.caller).catch(() => undefined);
  return before?.agenda === view.agenda && before.table === view.table && before.turns.length > 0;
}
