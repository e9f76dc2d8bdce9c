import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { KnownModel } from "../../../config/catalogue.js";
import { Fold } from "../parts/controls.js";
import { type Editing, Input, Select } from "./form.js";

const numberOf = (typed: string): number | undefined => (typed === "" ? undefined : Number(typed));

/** The values that replace the catalogue's. Numbers are kept as typed, so that "0.0" on the way to "0.05" is left alone. */
export function SeatDetails({ entry, set, text, known }: Editing & { known?: KnownModel }): VNode {
  const saved = entry.now.price as { input?: number; output?: number } | undefined;
  const [price, setPrice] = useState({ input: String(saved?.input ?? ""), output: String(saved?.output ?? "") });
  function changePrice(next: typeof price): void {
    setPrice(next);
    const input = numberOf(next.input) ?? known?.price.input;
    const output = numberOf(next.output) ?? known?.price.output;
    set({ price: next.input || next.output ? { ...saved, input, output } : undefined });
  }
  return (
    <Fold title="Its size, price and sight">
      <p class="soft">
        Leave a field empty to use what is known of the model. Known prices are list prices in US dollars, for a million
        tokens.
      </p>
      <div class="pairs">
        {(["input", "output"] as const).map((side) => (
          <Input
            key={side}
            label={side === "input" ? "Price of what it reads" : "Price of what it writes"}
            type="number"
            placeholder={String(known?.price[side] ?? "")}
            value={price[side]}
            onInput={(typed) => changePrice({ ...price, [side]: typed })}
          />
        ))}
        <Input
          label="Context, in tokens"
          type="number"
          placeholder={String(known?.context_tokens ?? "")}
          value={text("context_tokens")}
          onInput={(typed) => set({ context_tokens: numberOf(typed) })}
        />
        {entry.now.kind !== "browser" && entry.now.kind !== "relay" && (
          <Select
            label="Can it see pictures?"
            value={text("vision")}
            options={[
              ["", "As far as is known"],
              ["true", "Yes"],
              ["false", "No"],
            ]}
            onChange={(chosen) => set({ vision: chosen ? chosen === "true" : undefined })}
          />
        )}
      </div>
    </Fold>
  );
}
