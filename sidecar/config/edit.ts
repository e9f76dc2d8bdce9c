import { isDeepStrictEqual } from "node:util";
import { type Document, isCollection, isMap, isNode, isScalar, isSeq, parse, parseDocument, visit } from "yaml";
import { Refusal } from "../../base/refusal.js";
import { CONFIG_FILE } from "./load.js";

export type Fields = Record<string, unknown>;

/** A change to one seat, one table or the top of the file. Fields that it does not name are left as they are. */
export interface Edit {
  path: readonly string[];
  /** The fields as the editor last saw them. Absent: the entry is new. */
  was?: Fields;
  /** Absent: the entry is removed. */
  now?: Fields;
}

const isFields = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);

/** The settings at a path as the user wrote them, with no defaults filled in. */
export function writtenAt(text: string, path: readonly string[] = []): Fields | undefined {
  let value: unknown = parse(text, { merge: true }) ?? {};
  for (const step of path) value = isFields(value) && Object.hasOwn(value, step) ? value[step] : undefined;
  return isFields(value) ? value : undefined;
}

const same = (one: unknown, other: unknown): boolean => isDeepStrictEqual(one ?? undefined, other ?? undefined);

export const changedFields = ({ was = {}, now = {} }: Edit): string[] =>
  Object.keys({ ...was, ...now }).filter((field) => !same(was[field], now[field]));

/** Whether the text stands as it did before the edit. */
export function isUndone(text: string, edit: Edit): boolean {
  const { path, was, now } = edit;
  const written = writtenAt(text, path);
  if (!was || !now) return !was === !written;
  const fields = changedFields(edit);
  return fields.length > 0 && fields.every((field) => same(written?.[field], was[field]));
}

/**
 * The text of a config with the edit made, and its comments kept. A field that someone else has changed meanwhile is
 * never written over: the edit is refused.
 */
export function edited(text: string, edit: Edit): string {
  const { path, was, now } = edit;
  const written = writtenAt(text, path);
  if (!was !== !written) throw clash(path.join("."), written ? "added" : "removed");
  const fields = changedFields(edit);
  for (const field of fields) {
    const found = written?.[field];
    if (!same(found, was?.[field]) && !same(found, now?.[field])) throw clash([...path, field].join("."), "changed");
  }

  const document: Document = parseDocument(text, { merge: true });
  if (!isMap(document.contents)) document.contents = document.createNode({});
  visit(document, {
    // A seat called 1 is looked up as "1".
    Pair(_, { key }) {
      if (isScalar(key) && typeof key.value === "number") key.value = String(key.value);
    },
  });
  if (isShared(document, path)) spellOut(document);
  if (!now) document.deleteIn(path);
  else if (!was) add(document, path, now);
  else for (const field of fields) assign(document, [...path, field], now[field]);
  return document.toString({ lineWidth: 0 });
}

const clash = (name: string, how: string): Refusal =>
  new Refusal("conflict", `Not saved: ${name} was ${how} in ${CONFIG_FILE} meanwhile, and that edit stands.`);

function add(document: Document, path: readonly string[], fields: Fields): void {
  const section = path.slice(0, -1);
  const found = document.getIn(section, true);
  if (isMap(found) && found.items.length === 0) found.flow = false;
  if (!isMap(found)) {
    // The entries of an empty section may have been commented out, and those lines belong to its blank value.
    const commentBefore = isNode(found) ? [found.commentBefore, found.comment].filter(Boolean).join("\n") : "";
    document.setIn(section, Object.assign(document.createNode({}), commentBefore ? { commentBefore } : {}));
  }
  document.setIn(path, document.createNode({}));
  for (const [field, value] of Object.entries(fields)) assign(document, [...path, field], value);
}

/** Keeps each node that still applies, since comments hang on them. */
function assign(document: Document, path: readonly string[], value: unknown): void {
  const node = document.getIn(path, true);
  if (value === undefined) {
    if (node !== undefined) document.deleteIn(path);
  } else if (isMap(node) && isFields(value)) {
    for (const key of Object.keys({ ...node.toJSON(), ...value })) assign(document, [...path, key], value[key]);
  } else if (isSeq(node) && Array.isArray(value)) {
    const { items } = node;
    node.items = value.map((item) => items.find((old) => isScalar(old) && old.value === item) ?? item);
  } else {
    const { comment, commentBefore } = isNode(node) ? node : ({} as Fields);
    document.setIn(path, Object.assign(document.createNode(value, { flow: true }), { comment, commentBefore }));
  }
}

/** Whether an anchor or an alias ties the entry to another, which an edit must not change with it. */
function isShared(document: Document, path: readonly string[]): boolean {
  const entry = document.getIn(path, true);
  if (path.length === 0) return false;
  if (!isCollection(entry)) return entry !== undefined;
  let shared = false;
  visit(entry, {
    Node(_, node) {
      shared ||= Boolean(node.anchor) || !(isScalar(node) || isCollection(node));
    },
  });
  return shared;
}

/** Replaces every alias and merge with the values that it stands for. */
function spellOut(document: Document): void {
  const fresh = (value: unknown) => document.createNode(value, { flow: true, aliasDuplicateObjects: false });
  visit(document, {
    Map(_, map) {
      const merge = map.items.findIndex(({ key }) => isScalar(key) && typeof key.value === "symbol");
      if (merge < 0) return;
      const merged = Object.entries<unknown>(map.toJS(document)).filter(([key]) => !map.has(key));
      map.items.splice(merge, 1, ...merged.map(([key, value]) => document.createPair(key, fresh(value))));
    },
    Alias: (_, alias) => Object.assign(fresh(alias.toJS(document)), { comment: alias.comment }),
  });
}

/** A key for a new seat or table, made from its name. */
export function keyFor(name: string, taken: readonly string[]): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const stem =
    plain
      .replace(/[^a-z0-9]+/g, "-")
      .slice(0, 36)
      .replace(/^-|-$/g, "") || "new";
  let key = stem;
  for (let number = 2; taken.includes(key); number++) key = `${stem}-${number}`;
  return key;
}
