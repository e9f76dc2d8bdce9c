import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { chunksOf } from "../../../base/passages.js";
import { readDocument, readDocumentBytes } from "../../../sidecar/adapters/documents/read.js";
import { zipOf } from "../../support/made-documents.js";

const sample = (name: string): string => `tests/samples/files/${name}`;
const GARDEN = "# Garden\n\nUser: Где лежит ключ от сарая?\nZoë asked.\n\nAssistant: Ключ лежит под синим горшком.";

test.each([
  [
    "lease.docx",
    "# Article 1 Tenancy\n\n1. The rent is 40 a year.\n2. The plot is let for one year.\n\nIt renews each October.\n\n" +
      "3. The tenant may not:\n  (a) light fires;\n  (b) keep hens.\n4. A breach of clause 3(b) ends the tenancy.",
  ],
  ["tank.docx", "The tank holds V=2×3×4=25 litres."],
  ["fees.docx", "| Year | Rent | Deposit |\n| --- | --- | --- |\n| 2025 | 40 | 10 |\n| 2025 (merged) | 60 | 15 |"],
  ["fees.pdf", "The yearly rent is $40^1 and the pond holds 10^6 litres.\n^1 Paid in October."],
  [
    "account.pdf",
    "| Date | Item | Paid in | Paid out |\n| --- | --- | --- | --- |\n| 3 May | Seeds |  | 120 |\n" +
      "| 4 May | Raffle | 120 |  |\n| 5 May | Hose |  | 35 |\n| 6 May | Tools |  | 80 |",
  ],
  ["rent.pdf", "דמי השכירות הם 40 שקלים לשנה.\n\nالمفتاح تحت الوعاء الأزرق والإيجار 40 دينارا."],
  [
    "rules.pdf",
    "Each member of the society must pay for the new irrigation pump before the first day of the coming March.",
  ],
  ["area.html", "Use 1/2 a litre on 10^3 seedlings, √9 times a week."],
  ["conversations.json", GARDEN],
  ["chat.html", GARDEN],
])("%s is read as its reader sees it", async (name, text) => {
  const cause = { "account.pdf": "tables", "rent.pdf": "right-to-left" }[name];
  const notices = cause && [expect.stringContaining(cause)];
  expect(await readDocument(sample(name))).toEqual({ name, text: `${text}\n`, notices });
});

test("text that is not Unicode is read as Western with a notice, or refused if it cannot be Western", async () => {
  expect(await readDocumentBytes("a.txt", Buffer.from("Zo\xeb", "latin1"))).toMatchObject({
    text: "Zoë",
    notices: [expect.stringContaining("read as Windows-1252")],
  });
  await expect(readDocument(sample("note-cp1251.txt"))).rejects.toThrow(/old encoding for another alphabet.*UTF-8/);
  const english = "The rent is £40 a year and is due in the month of May.\n".repeat(60);
  expect((await readDocumentBytes("a.txt", Buffer.from(english, "latin1"))).text).toBe(english);
});

test.each([
  ["plots.csv", (csv: string) => csv, "plot,holder,rent_due,deposit_held\n"],
  [
    "plots.csv",
    (csv: string) => `Plots;;;\n\n${csv.replaceAll(",", ";")}`,
    "Plots;;;\n\nplot;holder;rent_due;deposit_held\n",
  ],
  [
    "plots.md",
    (csv: string) => `# Plots\n${csv.replaceAll(",", "|").replace("\n", "\n-|-|-|-\n")}`,
    "# Plots\nplot|holder|rent_due|deposit_held\n-|-|-|-\n",
  ],
])("each passage of a table in %s has its header, and each row is in one passage", (name, saved, header) => {
  const text = saved(readFileSync(sample("plots.csv"), "utf8").replaceAll("\r", ""));
  const passages = chunksOf(text, name);
  expect(passages.length).toBeGreaterThan(1);
  expect(passages.map((passage) => passage.slice(0, header.length))).toEqual(passages.map(() => header));
  expect(passages.map((passage) => passage.slice(header.length)).join("\n")).toBe(text.slice(header.length).trim());
});

test("a picture or drawing in a note is not taken for words", async () => {
  const data = "iVBORw0K+/".repeat(6000);
  const note = `Shed ![door](data:image/png;base64,${data}) key\n\n\`\`\`compressed-json\n${data}\n\`\`\`\n<svg><path d="${data}"/></svg>`;
  const text = "Shed ![door](embedded-picture) key\n\n[Drawing]\n[Drawing]";
  expect(chunksOf(note)).toEqual([text]);
  expect(await readDocumentBytes("shed.md", Buffer.from(note))).toMatchObject({
    text,
    notices: [expect.stringContaining("pictures")],
  });
});

const exported = (name: string, json: unknown) => readDocumentBytes(name, Buffer.from(JSON.stringify(json)));

test("Claude's export gives what was said, without its thinking, also from the archive as it is downloaded", async () => {
  const content = [
    { type: "thinking", thinking: "Hm." },
    { type: "text", text: "# Plan\nDig." },
  ];
  const chats = [
    {
      name: "Pond",
      chat_messages: [
        { sender: "human", text: "How?" },
        { sender: "assistant", text: "Hm. Dig.", content },
      ],
    },
  ];
  const text = "# Pond\n\nUser: How?\n\nAssistant: ## Plan\nDig.\n";
  expect((await exported("conversations.json", chats)).text).toBe(text);
  expect((await readDocumentBytes("data.zip", zipOf({ "conversations.json": JSON.stringify(chats) }))).text).toBe(text);
});

test("Open WebUI's export gives the branch last shown, and says what it leaves", async () => {
  const messages = {
    a: { role: "user", parentId: null, content: "Hens?" },
    c: { role: "assistant", parentId: "a", content: "No." },
    b: { role: "assistant", parentId: "a", content: "Yes." },
  };
  expect(
    await exported("chat-export.json", [{ chat: { title: "Rules", history: { currentId: "c", messages } } }, 7]),
  ).toMatchObject({
    text: "# Rules\n\nUser: Hens?\n\nAssistant: No.\n",
    notices: ["1 of its 2 conversations could not be read.", expect.stringContaining("last shown")],
  });
});

test("an export that is cut short is named as one", async () => {
  const { notices } = await readDocumentBytes("conversations.json", Buffer.from('[{"chat_messages": [{"text": "Ho'));
  expect(notices).toEqual([expect.stringContaining("chat export")]);
});

test("other JSON stays as it is", async () => {
  expect((await exported("index.json", { mapping: { a: {} }, history: [] })).text).toBe(
    '{"mapping":{"a":{}},"history":[]}',
  );
});
