import { LIMITS } from "../../../../base/limits.js";
import { Refusal } from "../../../../base/refusal.js";
import { type Edit, edited, type Fields, keyFor, writtenAt } from "../../../config/edit.js";
import { HUMAN } from "../../../protocol/setup.js";

const USUAL_GUESTS = 3;
export const JOINED_TABLE = "my-models";

/** A model that the user already has. */
export interface Offer {
  kind: "ollama" | "open-webui";
  model: string;
  name: string;
  url: string;
}

const isLocal = ({ kind }: Offer): boolean => kind === "ollama";

/** The best local model as chair, then Open WebUI's first few, and other local ones if those are too few. */
export function proposal(offers: readonly Offer[]): Offer[] {
  const [chair, ...spare] = offers.filter(isLocal);
  const guests = [...offers.filter((offer) => !isLocal(offer)), ...spare].slice(0, USUAL_GUESTS);
  return chair ? [chair, ...guests] : guests;
}

/** The models that an answer names, by number or by name, with a local one first if there is one. */
export function ticked(answer: string, offers: readonly Offer[]): Offer[] {
  const named = (word: string): Offer | undefined =>
    offers.find(({ model, name }) => [model, name].some((each) => each.toLowerCase() === word.toLowerCase()));
  const words = answer.split(/[,;]/).flatMap((part) => (named(part.trim()) ? part.trim() : (part.match(/\S+/g) ?? [])));
  const found = words.map((word) => {
    const offer = /^\d+$/.test(word) ? offers[Number(word) - 1] : named(word);
    if (offer) return offer;
    throw new Refusal("invalid", `"${word}" is not in the list. Give numbers from 1 to ${offers.length}, as in: 1 2`);
  });
  const chosen = [...new Set([...found.filter(isLocal).slice(0, 1), ...found])];
  if (chosen.length >= 2 && chosen.length <= LIMITS.seats) return chosen;
  throw new Refusal("invalid", `A table has 2 to ${LIMITS.seats} seats, and that is ${chosen.length}.`);
}

/** The config's text with a table of these models, the first in the chair. Every other seat and table stays. */
export function withTable(before: string, chosen: readonly Offer[], embedder?: string): string {
  let text = before;
  const make = (edit: Edit): void => {
    text = edited(text, edit);
  };
  const [chair, ...seats] = chosen.map(({ kind, model, name, url }) => {
    const written = Object.entries(writtenAt(text, ["seats"]) ?? {}) as [string, Fields | null][];
    const [same] = written.find(([, seat]) => seat?.kind === kind && seat.model === model && seat.url === url) ?? [];
    const key = same ?? keyFor(name, [HUMAN.key, ...written.map(([taken]) => taken)]);
    if (!same) make({ path: ["seats", key], now: { kind, name: name.slice(0, 60), model, url } });
    return key;
  });
  const local = chosen.find(isLocal);
  const hasMemory = writtenAt(text, ["memory"]) !== undefined;
  if (local && embedder && !hasMemory) {
    make({ path: ["memory"], now: { embedder: { kind: "ollama", model: embedder, url: local.url } } });
  }
  const path = ["tables", JOINED_TABLE];
  const was = writtenAt(text, path);
  const memory = local !== undefined && (embedder !== undefined || hasMemory) && was?.memory !== false;
  const writer = seats.find((key) => key === was?.writer);
  make({ path, was, now: { name: "My models", ...was, chair, seats, memory, writer } });
  return text;
}
