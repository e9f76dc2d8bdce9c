import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked, type Token } from "marked";
import { expect, it, onTestFinished } from "vitest";
import { parse, stringify } from "yaml";
import { parseConfig } from "../sidecar/config/load.js";
import { configSchema } from "../sidecar/config/schema.js";
import { serve } from "../sidecar/doors/http/serve.js";
import { tableHome } from "./stand-ins/table.js";
import { roundtable } from "./support/cli.js";

const ROOT = join(import.meta.dirname, "..");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
];

function tokensOf<Type extends Token["type"]>(page: string, type: Type) {
  const found: Token[] = [];
  marked.walkTokens(
    marked.lexer(readFileSync(join(ROOT, page), "utf8")),
    (token) => void (token.type === type && found.push(token)),
  );
  return found as Extract<Token, { type: Type }>[];
}

const blocksOf = (page: string, language: string) =>
  tokensOf(page, "code").flatMap(({ lang, text }) => (lang === language ? [text] : []));

const commandsOf = (page: string) =>
  blocksOf(page, "sh")
    .flatMap((block) => [...block.matchAll(/^(?:\w+=\S+ )*(?:roundtable|npm run -s roundtable --) ([^#>|\n]*)/gm)])
    .map(([, line]) => [...line!.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word));

it("runs every example of the commands page", async () => {
  const { home, close } = await tableHome();
  const sidecar = await serve({ home, port: 0 });
  onTestFinished(() => sidecar.stop().then(close));
  writeFileSync(join(home, "notes.md"), "# Notes\n\nThe lamp was lit at dusk.\n");
  const { id } = JSON.parse((await roundtable(home, ["ask", "Which?", "--yes", "--json"])).stdout);
  const commands = commandsOf("docs/commands.md");
  expect(commands.length).toBeGreaterThan(15);
  for (const words of commands) {
    const args = words.map((word) => ({ ID: id, "notes.md": join(home, word) })[word] ?? word);
    expect(await roundtable(home, args), words.join(" ")).toMatchObject({ exitCode: 0 });
  }
}, 180_000);

// The other pages' commands need real services, and the tests on real components run them.
it("names only commands and flags that exist", async () => {
  const helps = new Map<string, string>();
  for (const words of PAGES.filter((page) => page !== "docs/commands.md").flatMap(commandsOf)) {
    const name = words.slice(0, ["memory", "vault", "webui"].includes(words[0]!) ? 2 : 1);
    if (!helps.has(name.join(" "))) helps.set(name.join(" "), (await roundtable(ROOT, [...name, "--help"])).stdout);
    const help = helps.get(name.join(" "));
    for (const expected of [`Usage: roundtable ${name.join(" ")}`, ...words.filter((word) => word.startsWith("--"))])
      expect(help).toContain(expected);
  }
  expect(helps.size).toBeGreaterThan(10);
}, 120_000);

it("shows only configs that load", () => {
  const isConfig = (value: object) => Object.keys(value).every((key) => key in configSchema.shape);
  const areSeats = (value: object) => Object.values(value).every((seat) => seat?.kind);
  const [example] = blocksOf("docs/configuration.md", "yaml").map((text) => parse(text));
  const shown = PAGES.flatMap((page) => blocksOf(page, "yaml").map((text) => ({ page, value: parse(text) })));
  const configs = shown.filter(({ value }) => isConfig(value) || areSeats(value));
  expect(configs.length).toBeGreaterThan(10);
  for (const { page, value } of configs) {
    const part = isConfig(value) ? value : { seats: value };
    const whole = {
      ...example,
      ...part,
      seats: { ...example.seats, ...part.seats },
      tables: { ...example.tables, ...part.tables },
    };
    expect(parseConfig(stringify(whole), page).version).toBe(1);
  }
});

it.each(PAGES)("has no broken link in %s", (page) => {
  const anchorsOf = (target: string) =>
    tokensOf(target, "heading").map(({ text }) =>
      text
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const links = [...tokensOf(page, "link"), ...tokensOf(page, "image")]
    .map(({ href }) => href)
    .filter((href) => !/^\w+:/.test(href));
  const broken = links.filter((href) => {
    const [file, anchor] = href.split("#");
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});
