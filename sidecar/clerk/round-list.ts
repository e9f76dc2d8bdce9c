import type { Archive, Listing } from "../../audit/types.js";
import { memoize } from "../../base/memoize.js";
import { Refusal } from "../../base/refusal.js";
import { planOf } from "../protocol/plan.js";
import type { Audience } from "../protocol/state.js";
import { type Caller, owns } from "./callers.js";
import { type Contents, RoundIndex } from "./round-index.js";
import type { Snapshot } from "./snapshot.js";
import { findersOf, folded } from "./words.js";

/** A past or present round, as far as the ends of its record tell. */
export interface ListedRound {
  id: string;
  opened: string;
  updated: string;
  /** Empty in the vault. */
  title: string;
  procedure: string;
  table: string;
  /** A round's status, or "damaged". */
  status: string;
  outcome: string | null;
  vault: boolean;
  record: string;
}

export interface RoundQuery {
  /** Words that the round must all hold, or begin one of its own with. Accents and case do not count. */
  q?: string;
  limit?: number;
  offset?: number;
}

export interface RoundList {
  total: number;
  rounds: ListedRound[];
  /** How many of the caller's rounds never got past their preflight, whatever the query. */
  unsent: number;
  /** How many could not be looked into, since they are in the vault. */
  unsearched: number;
}

/** Rounds that hold a copy of some text, and how many more might, since they are in the vault. */
export type Holders = Pick<RoundList, "rounds" | "unsearched">;

/** The first release marked only those that still wait. */
export const isUnsent = ({ summary, beingWritten }: Listing): boolean =>
  !beingWritten && (summary.status === "preflight" || summary.unsent !== undefined);

/** With a withheld chair, the listed outcome and answer rest on private text. */
const resultFor = (audience: Audience, { summary }: Listing): { outcome?: string; answer?: string } =>
  audience === "public" && summary.withheld ? {} : summary;

const headingFor = (audience: Audience): ((listing: Listing) => string) =>
  memoize((listing) => {
    const { title, procedure, table } = listing.summary;
    const { outcome, answer } = resultFor(audience, listing);
    return folded(
      [listing.id, title, answer, outcome, procedure === "review" && "document", procedure, table]
        .filter(Boolean)
        .join(" "),
    );
  });

/** What a listing says of its round. Any part of it is found, also in the middle of a word. */
const HEADINGS = { operator: headingFor("operator"), public: headingFor("public") };

/** Lists and searches one home's rounds, newest first. `peek` gives a round that this process holds open. */
export class RoundFinder {
  private readonly index: RoundIndex;

  constructor(
    private readonly archive: Archive,
    private readonly peek: (id: string) => Snapshot | undefined = () => undefined,
  ) {
    this.index = new RoundIndex(archive);
  }

  async list(caller: Caller, { q = "", limit = 50, offset = 0 }: RoundQuery): Promise<RoundList> {
    const own = await this.ownedBy(caller);
    const words = folded(q).split(/\s+/).filter(Boolean);
    const matches = words.length > 0 ? await this.search(own, words, caller.audience) : own;
    return {
      total: matches.length,
      rounds: matches.slice(offset, offset + limit).map((listing) => this.listed(listing, caller)),
      unsent: own.filter(isUnsent).length,
      unsearched: words.length > 0 ? own.filter(({ encrypted }) => encrypted).length : 0,
    };
  }

  /** The rounds whose contents pass the test, of those opened at `since` or later. */
  async holders(caller: Caller, holds: (contents: Contents) => boolean, since = ""): Promise<Holders> {
    const own = (await this.ownedBy(caller)).filter(({ opened }) => opened >= since);
    const contents = await this.index.contentsOf(own);
    return {
      rounds: own
        .filter((_, place) => contents[place] && holds(contents[place]))
        .map((each) => this.listed(each, caller)),
      unsearched: own.filter(({ encrypted }) => encrypted).length,
    };
  }

  async recalling(sources: readonly string[], caller: Caller): Promise<Holders> {
    if (caller.audience === "public") throw new Refusal("forbidden", "Memory is the operator's.");
    const named = new Set(sources);
    return this.holders(caller, ({ recalled }) => recalled.some((source) => named.has(source)));
  }

  async ownedBy(caller: Caller): Promise<Listing[]> {
    return (await this.archive.list()).filter(({ summary }) => owns(caller, summary.owner));
  }

  /** Drops what is kept in memory of a round that was removed. */
  forget(id: string): void {
    this.index.forget(id);
  }

  private async search(listings: Listing[], words: string[], audience: Audience): Promise<Listing[]> {
    const contents = await this.index.contentsOf(listings);
    const sought = words.map((word) => ({ word, finders: findersOf(word) }));
    return listings.filter((listing, place) => {
      const held = contents[place];
      const has = (finds: (haystack: string) => boolean): boolean | undefined =>
        held && (finds(held.public) || (audience === "operator" && finds(held.private)));
      return sought.every(
        ({ word, finders }) =>
          HEADINGS[audience](listing).includes(word) ||
          this.statusOf(listing).includes(word) ||
          (finders.length > 0 && finders.every(has)),
      );
    });
  }

  private statusOf({ id, damage, beingWritten, summary }: Listing): string {
    if (damage) return "damaged";
    const open = this.peek(id);
    if (open) return planOf(open.state).status;
    return beingWritten ? "running" : (summary.status ?? "interrupted");
  }

  private listed(listing: Listing, { audience }: Caller): ListedRound {
    const { id, opened, updated, encrypted, path, summary } = listing;
    const { title = "", procedure = "", table = "" } = summary;
    const { outcome = null } = resultFor(audience, listing);
    const record = audience === "public" ? "" : path;
    return {
      id,
      opened,
      updated,
      title,
      procedure,
      table,
      status: this.statusOf(listing),
      outcome,
      vault: encrypted,
      record,
    };
  }
}
