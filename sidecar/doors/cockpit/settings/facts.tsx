import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../../base/refusal.js";
import type { Estimate } from "../../../app/estimate.js";
import type { SeatEntry } from "../../http/settings/view.js";
import { post } from "../api.js";
import type { Loaded } from "../hooks.js";
import { Icon } from "../parts/icon.js";
import { type Entry, SETTINGS } from "./form.js";

const TYPING_MS = 250;
const AMOUNTS = new Intl.NumberFormat("en", { maximumSignificantDigits: 2 });
const NAMES = new Intl.ListFormat("en-GB");

export const priceWords = ({ input, output }: { input: number; output: number }): string =>
  `${input} in and ${output} out, for a million tokens`;

export function Where({ seat }: { seat: SeatEntry }): VNode {
  return (
    <span class={seat.local ? "where" : "where outside"}>
      <Icon name={seat.local ? "local" : "outside"} />
      {seat.local ? "Stays on your machines" : `Goes to ${seat.destination}`}
    </span>
  );
}

export function leavingWords(seated: readonly SeatEntry[]): string {
  const outside = seated.filter(({ local }) => !local).map(({ name }) => name);
  return outside.length > 0
    ? `Your text may leave this machine for ${NAMES.format(outside)}.`
    : "Nothing leaves your machines.";
}

export function useEstimate(entry: Entry | undefined): Loaded<Estimate> {
  const [loaded, setLoaded] = useState<Loaded<Estimate>>({});
  useEffect(() => {
    if (!entry) return setLoaded({});
    let current = true;
    const ask = (): Promise<unknown> =>
      post<Estimate>(`${SETTINGS}/table/estimate`, entry).then(
        (value) => current && setLoaded({ value }),
        (error: unknown) => current && setLoaded({ problem: messageOf(error) }),
      );
    const timer = setTimeout(ask, TYPING_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [JSON.stringify(entry)]);
  return loaded;
}

/** The catalogue's prices are in dollars, and the user's own are in whatever they chose. */
export function costWords({ calls, cost, unpriced = [] }: Estimate, seated: readonly SeatEntry[]): string {
  const amount = AMOUNTS.format(cost ?? 0);
  const sum = seated.some(({ fields }) => fields.price) ? `${amount} at your prices` : `US$${amount}`;
  const start = `A short question takes about ${calls} calls`;
  if (unpriced.length === 0) return `${start}, and costs ${cost ? `about ${sum}` : "nothing"}.`;
  return `${start}${cost ? `, and costs at least ${sum}` : ""}. No price is known for ${NAMES.format(unpriced)}.`;
}
