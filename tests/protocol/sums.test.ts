import fc from "fast-check";
import { expect, it } from "vitest";
import { slipsIn } from "../../sidecar/protocol/sums.js";

it.each([
  ["The total is $6.50 + $2.00 + $5.50 = $14.50.", "$6.50 + $2.00 + $5.50 = $14.50", "$14.00"],
  ["- Interest: $481,758 − $300,000 = **$201,758**", "$481,758 − $300,000 = $201,758", "$181,758"],
  ["\\[ \\text{Pay} = \\$2100 \\times 52 = \\$104,000 \\]", "$2100 × 52 = $104,000", "$109,200"],
  ["\\[ 45 \\times 24 \\times 365 = 384{,}200 \\text{ Wh} \\]", "45 × 24 × 365 = 384,200", "394,200"],
  ["3 × 189 = 557\n\nSo the disks cost 3 × $189 = $557.", "3 × $189 = $557", "$567"],
  ["2 + 3 * 4 = 20", "2 + 3 * 4 = 20", "14"],
  ["Summe: 12,50 + 7,25 = 18,75 €", "12,50 + 7,25 = 18,75", "19,75"],
  ["1. 4 x 8 = 36 TB", "4 x 8 = 36", "32"],
])("finds the slip in %j", (text, sum, right) => {
  expect(slipsIn(text)).toEqual([{ sum, right }]);
});

it.each([
  "10 / 3 = 3.33, and so 10 / 4 = 3 buses",
  "7 / 2 = 3 remainder 1",
  "Total: $1,330.60 × 360 = $479,017",
  "Total: 4,987 + 7,002 = 12,000",
  "It is 30 + 30 = 1 hour",
  "So it is 10 / 30 = 33%",
  "1/2 + 1/4 = 3/4",
  "1/2 + 3/4 = 1 1/4",
  "5% of 200 + 100 = 210",
  "2x - 4 + 3 = 2",
  "y = 2 + 3 = 4x",
  "(2 + 3) * 4 - 1 = 19",
  "5 + 3 = 4 * 2",
  "5 + 3 = 6 + (1 + 1)",
  "2 * 4 = 5 + x",
  "3 * 3 = 6 + \\frac{6}{2}",
  "2 * 8 = 10^1.2",
  "1.125 + 1 = 2.125",
  "Time: 9:30 + 45 = 10:15",
  "Dates: 2024-01 = 2000",
  "`2 + 2 = 5`",
  "> 2 + 2 = 5",
  "```\n2 + 2 = 5\n```",
  "1 / 0 = 1",
])("raises no alarm at %j", (text) => {
  expect(slipsIn(text)).toEqual([]);
});

it("passes every right sum of whole numbers, and faults one that is a tenth off", () => {
  const term = fc.tuple(fc.integer({ min: 11, max: 900 }), fc.integer({ min: 1, max: 90 }));
  const property = fc.property(fc.array(term, { minLength: 1, maxLength: 5 }), (terms) => {
    const sum = terms.map(([a, b]) => `${a} × ${b}`).join(" + ");
    const total = terms.reduce((all, [a, b]) => all + a * b, 0);
    expect(slipsIn(`${sum} = ${total.toLocaleString("en")}`)).toEqual([]);
    expect(slipsIn(`${sum} = ${Math.ceil(total * 1.1)}`)).toMatchObject([{ right: total.toLocaleString("en") }]);
  });
  fc.assert(property, { seed: 1 });
});
