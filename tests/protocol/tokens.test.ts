import fc from "fast-check";
import { countTokens as whole } from "gpt-tokenizer/encoding/gpt2";
import { expect, it } from "vitest";
import { countTokens } from "../../sidecar/protocol/tokens.js";

it("counts word by word exactly what the tokenizer counts at once", () => {
  const unit = fc.constantFrom(..." |  |\n|\n\n|\t|\u00a0|the|'s|it|7|.|---|é|日本|🙂|uncharacteristically".split("|"));
  const property = fc.property(fc.string({ unit, maxLength: 40 }), (text) => {
    expect(countTokens(text)).toBe(whole(text));
  });
  fc.assert(property, { seed: 3, numRuns: 500 });
});
