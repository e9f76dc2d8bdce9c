// Consent is for a seat as it was shown, while the config can change at any time.
import { Refusal } from "../../base/refusal.js";
import type { Event } from "../protocol/events.js";
import type { Participant, Setup } from "../protocol/setup.js";
import type { PublicView } from "../protocol/state.js";
import type { Ports } from "./ports/ports.js";
import type { Seat } from "./ports/seat.js";
import { seatFor } from "./seating.js";

/** Each seat as the config had it when it was looked up. One that the config no longer has is absent. */
export type LiveSeats = ReadonlyMap<string, { seat: Seat; identity: string }>;

const identityOf = ({ kind, model, agent }: { kind: string; model?: string; agent?: unknown }): string =>
  JSON.stringify([kind, model, agent]);

export async function liveSeats(ports: Ports, { seats }: Setup): Promise<LiveSeats> {
  const entries = seats.map(async ({ key }) => {
    const settings = ports.config.seats[key];
    const seat = settings && (await ports.seat(key));
    return settings && seat ? [[key, { seat, identity: identityOf(settings) }] as const] : [];
  });
  return new Map((await Promise.all(entries)).flat());
}

/** The seat, if it is still the one that the record describes. */
export function seatAsShown(seats: LiveSeats, who: Participant): Seat | undefined {
  const { seat, identity } = seats.get(who.key) ?? {};
  const isSame =
    identity === identityOf({ ...who, agent: who.tuning?.agent }) &&
    seat?.traits.destination === who.destination &&
    (seat.traits.local || !who.local);
  return isSame ? seat : undefined;
}

const described = ({ model, kind, destination, local }: Participant): string =>
  `${model ?? kind} ${local ? "on your own machine" : `at ${destination}`}`;

/** The seats that now have another model or address: what to record, and how to ask again. */
export async function changesOf(
  ports: Ports,
  { setup, withheld }: PublicView,
  seats: LiveSeats,
): Promise<{ events: Event[]; refusal: Refusal } | undefined> {
  const moved = setup.seats.filter((was) => seats.has(was.key) && !seatAsShown(seats, was));
  const found = await Promise.all(
    moved.map(async (was) => ({ was, ...(await seatFor(ports, { roles: {} }, was.key)) })),
  );
  // No consent lets the operator's notes follow a chair off the machine.
  const changes = found.filter(({ was, seat }) => !(withheld && was.key === setup.chair && was.local && !seat.local));
  if (changes.length === 0) return undefined;
  const events = changes.map(({ was, seat }): Event => {
    // The other seats know it by its name and role, and a document's packets were cut to the contexts of the time.
    const context = setup.procedure === "review" ? was.context_tokens : seat.context_tokens;
    return {
      type: "reseated",
      label: "public",
      was,
      seat: { ...seat, name: was.name, role: was.role, context_tokens: context },
    };
  });
  const words = changes.flatMap(({ was, seat, notices }) => [
    `${was.name} has changed since you saw it: it is now ${described(seat)}, and was ${described(was)}.`,
    ...(seat.caution ? [seat.caution] : []),
    ...notices,
  ]);
  return {
    events,
    refusal: new Refusal("conflict", `${words.join(" ")} Nothing was sent. To agree, give the same order again.`),
  };
}
