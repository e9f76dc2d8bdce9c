import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { Command } from "commander";
import { marked, type Token } from "marked";
import { expect, it, onTestFinished } from "vitest";
import { parse, stringify } from "yaml";
import { readCommands } from "../sidecar/chat/commands.js";
import { parseConfig } from "../sidecar/config/load.js";
import { configSchema } from "../sidecar/config/schema.js";
import { seatSettings } from "../sidecar/config/seats.js";
import { serve } from "../sidecar/doors/http/serve.js";
import { tableHome } from "./stand-ins/table.js";
import { roundtable } from "./support/cli.js";

const ROOT = join(import.meta.dirname, "..");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs")).flatMap((name) => (name.endsWith(".md") ? [`docs/${name}`] : [])),
];

const program = new Command("roundtable");
const COMMANDS = join(ROOT, "sidecar/doors/cli/commands");
for (const file of readdirSync(COMMANDS)) (await import(join(COMMANDS, file))).register(program);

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

const spansOf = (page: string) => tokensOf(page, "codespan").map(({ text }) => text);

const commandsIn = (texts: string[]) =>
  texts
    .flatMap((text) => [...text.matchAll(/^(?:roundtable|npm run -s roundtable --) ([a-z][^#>|\n]*)/gm)])
    .map(([, line]) => [...line!.matchAll(/"([^"]*)"|\S+/g)].map(([word, quoted]) => quoted ?? word));

const flagsOf = (command: Command): (string | undefined)[] => [
  ...command.options.map(({ long }) => long),
  ...command.commands.flatMap(flagsOf),
];

it("runs every example of the commands page", async () => {
  const { home, close } = await tableHome();
  const sidecar = await serve({ home, port: 0 });
  onTestFinished(() => sidecar.stop().then(close));
  writeFileSync(join(home, "notes.md"), "# Notes\n\nThe lamp was lit at dusk.\n");
  const { id } = JSON.parse((await roundtable(home, ["ask", "Which?", "--yes", "--json"])).stdout);
  const commands = commandsIn(blocksOf("docs/commands.md", "sh"));
  expect(commands.length).toBeGreaterThan(5);
  for (const words of commands) {
    const args = words.map((word) => ({ ID: id, "notes.md": join(home, word) })[word] ?? word);
    expect(await roundtable(home, args), words.join(" ")).toMatchObject({ exitCode: 0 });
  }
}, 180_000);

// The other pages' commands need real services, and the tests on real components run them.
it("names only commands, flags and scripts that exist", () => {
  const texts = PAGES.flatMap((page) => [...blocksOf(page, "sh"), ...spansOf(page)]);
  const commands = commandsIn(texts);
  expect(commands.length).toBeGreaterThan(40);
  for (const words of commands) {
    const group = program.commands.find((each) => each.name() === words[0]);
    const isWhole = !group?.commands.length || words[1] === "…";
    const command = isWhole ? group : group.commands.find((each) => each.name() === words[1]);
    expect(command, words.join(" ")).toBeDefined();
    expect(flagsOf(command!)).toEqual(expect.arrayContaining(words.filter((word) => word.startsWith("--"))));
  }
  const loose = texts.flatMap((text) => /^--[a-z-]+(?= |$)/.exec(text) ?? []);
  expect(loose.filter((flag) => !flagsOf(program).includes(flag))).toEqual([]);
  const { scripts } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const run = texts.flatMap((text) => [...text.matchAll(/^npm run (?:-s )?(\S+)/gm)].map(([, name]) => name!));
  expect(run.filter((name) => !(name in scripts))).toEqual([]);
});

it("leaves out no command, config key or kind of seat", () => {
  const missing = (names: string[], ...pages: string[]) => {
    const named = pages.flatMap(spansOf).map((span) => span.split(/[ :]/)[0]);
    return names.filter((name) => !named.includes(name));
  };
  const examples = commandsIn(blocksOf("docs/commands.md", "sh")).map(([name]) => name);
  const commands = program.commands.map((each) => each.name()).filter((name) => !examples.includes(name));
  const keys = [configSchema, configSchema.shape.tables.unwrap().valueType].flatMap(({ shape }) => Object.keys(shape));
  const seats = seatSettings.options.flatMap(({ shape }) => [shape.kind.value, ...Object.keys(shape)]);
  expect([
    ...missing(commands, "docs/commands.md"),
    ...missing(keys, "docs/configuration.md"),
    ...missing(seats, "docs/seats.md", "docs/browser-seats.md"),
  ]).toEqual([]);
});

it("lists only commands that a chat reads", () => {
  const [table] = tokensOf("docs/chat.md", "table");
  const said = table!.rows.flatMap(([cell]) => [...cell!.text.matchAll(/`([^`]+)`/g)].map(([, words]) => words!));
  const names = { seats: [{ key: "name", name: "NAME" }], targets: ["TARGET"] };
  expect(said.length).toBeGreaterThan(30);
  expect(said.filter((words) => !readCommands(words.replace("…", "so").replace("ID", "3fa85f6457"), names))).toEqual(
    [],
  );
});

it("names only paths that exist on the architecture page", () => {
  const paths = spansOf("docs/architecture.md").filter((span) => /^[a-z-]+\/[a-z/.-]*$/.test(span));
  expect(paths.length).toBeGreaterThan(20);
  expect(paths.filter((path) => !["", "sidecar"].some((top) => existsSync(join(ROOT, top, path))))).toEqual([]);
});

it("shows only configs that load", () => {
  const isConfig = (value: object) => Object.keys(value).every((key) => key in configSchema.shape);
  const areSeats = (value: object) => Object.values(value).every((seat) => seat?.kind);
  const [example] = blocksOf("docs/configuration.md", "yaml").map((text) => parse(text));
  const shown = PAGES.flatMap((page) => blocksOf(page, "yaml").map((text) => ({ page, value: parse(text) })));
  const configs = shown.filter(({ value }) => isConfig(value) || areSeats(value));
  expect(configs.length).toBeGreaterThan(5);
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
