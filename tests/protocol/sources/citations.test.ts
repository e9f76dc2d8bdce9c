import { expect, test } from "vitest";
import { citedPassages, withCheckedCitations } from "../../../sidecar/protocol/sources/citations.js";

const SOURCES = [
  { name: "lease", text: "Clause 1.\nThe rent is 1,400 a year,\nand the tenant’s hens must be well-kept." },
  { name: "rules", text: "No fires." },
  { name: "photo", text: "", image: { media_type: "image/png", data: "", sha256: "0" } },
];
const UNFOUND = " (⚠️ these words are not in that source)";
const UNFOUND_NEXT = " (⚠️ the words quoted next are not in that source)";

test.each([
  'It says "the rent is 1,400 a year, and the tenant\'s hens" [1].',
  "It says “The rent … must be well kept.” [1]",
  'Both agree: "no fires" [1][2], «No fires» [1, 2].',
  "> No fires. [2]",
  '"No fires" [2, pp. 8–9]',
  '"No fires" [2, clause 9.1], "no fires" (rule 7) [Source 2], "no fires" [1–2], "no fires" [Source 1; Source 2]',
  "It says 'the tenant's hens' [1], and they are the tenants' [1].",
  "Take x in [7, n] or [7, x2].",
  'Source [2] says: "No fires."',
  'Source [1] says "no fires" [2].',
  'Fires are barred [2]. Your sign says "Barbecue".',
  'Fires are barred [2], so ask for a "stove permit".',
  'The sign reads "Keep out" [3].',
  "Use `a[7]` or items[9], see [7](https://garden.test), in [0, 9] or [2024].",
  '```\nprint("x" [7])\n```',
])("%j holds", (text) => expect(withCheckedCitations(text, SOURCES)).toBe(text));

test.each([
  ['"The rent is 1,500" [1].', `"The rent is 1,500" [1]${UNFOUND}.`],
  ['"400 a year" [1]', `"400 a year" [1]${UNFOUND}`],
  ['"The rent is 1" [1]', `"The rent is 1" [1]${UNFOUND}`],
  ['"hens … the rent" [1]', `"hens … the rent" [1]${UNFOUND}`],
  ["„No fires“ [1]", `„No fires“ [1]${UNFOUND}`],
  ['[2] states that "fires are fine".', `[2]${UNFOUND_NEXT} states that "fires are fine".`],
  ['Yes. [2] The exact words are: "Any fire."', `Yes. [2]${UNFOUND_NEXT} The exact words are: "Any fire."`],
  ['"Any fire" [2, p. 9]', `"Any fire" [2, p. 9]${UNFOUND}`],
  ['According to [2], "fires are fine".', `According to [2]${UNFOUND_NEXT}, "fires are fine".`],
  ['"The rent is 1.400" [1]', `"The rent is 1.400" [1]${UNFOUND}`],
  ['"The rent is €1,400" [1]', `"The rent is €1,400" [1]${UNFOUND}`],
  ['"The rent is 1,400%" [1]', `"The rent is 1,400%" [1]${UNFOUND}`],
  ['"Any fire" [2, clause 3.1]', `"Any fire" [2, clause 3.1]${UNFOUND}`],
  ['"Any fire" (clause 3.1) [2]', `"Any fire" (clause 3.1) [2]${UNFOUND}`],
  ["‘Any fire’ [2]", `‘Any fire’ [2]${UNFOUND}`],
  ["See [Source 8].", "See (⚠️ there is no source 8)."],
  ["See [1-9].", "See [1][2][3] (⚠️ there is no source 9)."],
  ["Fires are allowed [7].", "Fires are allowed (⚠️ there is no source 7)."],
  ["No fires [2, 4].", "No fires [2] (⚠️ there is no source 4)."],
])("%j is marked", (text, marked) => expect(withCheckedCitations(text, SOURCES)).toBe(marked));

test("a citation is marked when no source could be had", () => {
  expect(withCheckedCitations('"Scrub weekly" [1]', [])).toBe('"Scrub weekly" (⚠️ there is no source 1)');
});

test("a claim with no quotation gets the passage nearest to it", () => {
  const text = "Hens are barred. Rent falls due in October.";
  const source = {
    name: "lease",
    text,
    ranking: [
      [0, 17],
      [17, text.length],
    ] as [number, number][],
  };
  expect(citedPassages("Pay the rent in October [1].", [source])).toEqual([
    { source: 1, text: "Rent falls due in October." },
  ]);
});

const DRAFT = {
  name: "draft",
  text:
    "The rent is ~~$1,200~~ $1,250 [Comment by Ada: Too high] a month[^1] for 62 m^2. " +
    "Notice is [deleted: two][inserted: three] months, which is [inserted: un]fair.",
};
const STRUCK = " (⚠️ some of these words are struck out in that source)";

test.each([
  ["The rent is $1,250 a month for 62 m²", ""],
  ["Notice is three months, which is unfair", ""],
  ["Too high", ""],
  ["The rent is ~~$1,200~~ $1,250", ""],
  ["The rent is $1,200", STRUCK],
  ["Notice is … two", STRUCK],
  ["Notice is two months", UNFOUND],
  ["which is fair", UNFOUND],
])("a quotation is held against a draft as it now stands: %s", (words, mark) => {
  expect(withCheckedCitations(`"${words}" [1]`, [DRAFT])).toBe(`"${words}" [1]${mark}`);
});

test("the passage around a quotation is found past the marks before it", () => {
  const source = {
    name: "draft",
    text: `${"[deleted: No hens at all.] ".repeat(60)}Hens are [inserted: now] allowed.`,
  };
  expect(citedPassages('"Hens are now allowed" [1]', [source])[0]?.text).toMatch(
    /Hens are \[inserted: now\] allowed\.$/,
  );
});

const COMMAS = 'Item,Cost,Months\nRent,40,12\nCar,"1,200",3\n';
const SEMICOLONS = "Posten;Kosten\nMiete;40,12\n";

test.each([
  [COMMAS, "Rent,40", ""],
  [COMMAS, "Rent,40,12", ""],
  [COMMAS, "Rent: 40, 12", ""],
  [COMMAS, "12 … Car 1,200", ""],
  [COMMAS, "Rent,4", UNFOUND],
  [COMMAS, "Car,1", UNFOUND],
  [SEMICOLONS, "Miete 40,12", ""],
  [SEMICOLONS, "Miete 40", UNFOUND],
])("a comma between the cells of %j ends a figure: %s", (text, words, mark) => {
  expect(withCheckedCitations(`"${words}" [1]`, [{ name: "costs.csv", text }])).toBe(`"${words}" [1]${mark}`);
});
