import { readdirSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { type Document, isMap, parseDocument } from "yaml";
import { shippedPath } from "../../../../base/paths.js";
import { Refusal } from "../../../../base/refusal.js";
import type { LocalModels, OllamaPlace } from "../../../adapters/programs/local-models.js";
import { importOf, STARTER } from "../../../adapters/programs/starter-models.js";

/** What a preset decides. Every other setting is the user's, and is carried over from their config. */
const PRESET_KEYS = ["version", "default_table", "seats", "tables", "mentor"];
const MOST_THREADS = 4;

export const presetNames = (): string[] =>
  readdirSync(shippedPath("profiles", "tables")).map((file) => basename(file, ".yaml"));

export function readPreset(name: string): Document {
  const known = presetNames().find((preset) => preset === name.trim().toLowerCase());
  if (!known) throw new Refusal("not_found", `There is no preset "${name}". Choose from: ${presetNames().join(", ")}.`);
  return parseDocument(readFileSync(shippedPath("profiles", "tables", `${known}.yaml`), "utf8"));
}

/** A preset's text, comments and all, with this machine's Ollama and models and the settings that the user had. */
export function fitPreset(preset: Document, ollama: OllamaPlace, models: LocalModels, earlier: object): string {
  const config = preset.clone();
  const seats = config.get("seats");
  const local = (isMap(seats) ? seats.items : []).flatMap(({ value }) =>
    isMap(value) && value.get("kind") === "ollama" ? [value] : [],
  );
  // A chair with memory never writes the answer, so at an all-local table the strongest model takes the next seat.
  const isAllLocal = isMap(seats) && local.length === seats.items.length;
  const [chair, writer, ...others] = local;
  const byStrength = isAllLocal && chair && writer ? [writer, chair, ...others] : local;
  for (const [index, seat] of byStrength.entries()) {
    // Seats on one Ollama take turns, so a seat with no model of its own gets the last, which is the quickest.
    const model = models.chat[index] ?? models.chat.at(-1) ?? "";
    seat.set("model", model);
    seat.set("url", ollama.url);
    for (const [key, value] of Object.entries(importOf(model) ? importedSeat() : {})) {
      seat.set(key, config.createNode(value, { flow: true }));
    }
  }
  if (config.has("memory")) {
    config.setIn(["memory", "embedder", "model"], models.embedder ?? STARTER.embedder);
    config.setIn(["memory", "embedder", "url"], ollama.url);
  }
  if (ollama.isPrivate) {
    append(
      config,
      "private_ollama",
      ollama.url,
      " Round Table runs an Ollama of its own here, while a command needs it.",
    );
  }
  for (const [key, value] of Object.entries(earlier)) {
    if (PRESET_KEYS.includes(key) || value === null) continue;
    if (!config.has(key)) append(config, key, value);
    else if (key === "memory") for (const [part, kept] of Object.entries(value)) config.setIn([key, part], kept);
  }
  return config.toString({ lineWidth: 0 });
}

/** Ollama's threads spin while they wait for each other, so with one on every core any other busy program stalls it. */
function importedSeat(): object {
  const num_thread = Math.min(Math.ceil(availableParallelism() / 2), MOST_THREADS);
  return { ...STARTER.imported_seat, options: { ...STARTER.imported_seat.options, num_thread } };
}

function append(config: Document, key: string, value: unknown, comment?: string): void {
  config.add(
    config.createPair(Object.assign(config.createNode(key), { spaceBefore: true, commentBefore: comment }), value),
  );
}
