import type { Listing } from "../../audit/types.js";
import { planOf } from "../protocol/plan.js";
import { type Caller, owns } from "./callers.js";
import type { Snapshot } from "./snapshot.js";

/** A past or present round, as far as the ends of its record tell. */
export interface ShelfEntry {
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

export interface ShelfQuery {
  /** Words that the title, the answer, the outcome, the status or the id must all hold. */
  q?: string;
  limit?: number;
  offset?: number;
}

export interface Shelf {
  total: number;
  rounds: ShelfEntry[];
}

function statusOf({ damage, beingWritten, summary }: Listing, open: Snapshot | undefined): string {
  if (damage) return "damaged";
  if (open) return planOf(open.state).status;
  return beingWritten ? "running" : (summary.status ?? "interrupted");
}

export function shelfOf(
  listings: readonly Listing[],
  peek: (id: string) => Snapshot | undefined,
  caller: Caller,
  { q = "", limit = 50, offset = 0 }: ShelfQuery,
): Shelf {
  const words = q.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = listings.flatMap((listing): ShelfEntry[] => {
    const { id, opened, updated, encrypted, path, summary } = listing;
    if (!owns(caller, summary.owner)) return [];
    const { title = "", procedure = "", table = "" } = summary;
    // With a withheld chair, the listed outcome and answer rest on private text.
    const { outcome = null, answer = "" } = caller.audience === "public" && summary.withheld ? {} : summary;
    const status = statusOf(listing, peek(id));
    const searched = words.length > 0 ? `${id} ${title} ${answer} ${outcome ?? ""} ${status}`.toLowerCase() : "";
    if (!words.every((word) => searched.includes(word))) return [];
    return [
      {
        id,
        opened,
        updated,
        title,
        procedure,
        table,
        status,
        outcome,
        vault: encrypted,
        record: caller.role === "agent" ? "" : path,
      },
    ];
  });
  return { total: matches.length, rounds: matches.slice(offset, offset + limit) };
}
