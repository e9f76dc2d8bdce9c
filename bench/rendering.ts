// How the time to show a reply grows with its length, and how long that keeps the event loop from all else.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { LIMITS } from "../base/limits.js";
import { richText } from "../sidecar/adapters/handoff/telegram/rich-text.js";
import { openServices } from "../sidecar/app/services.js";
import { OPERATOR } from "../sidecar/clerk/callers.js";
import { loadConfig } from "../sidecar/config/load.js";
import { exportAside } from "../sidecar/doors/http/cockpit/export.js";
import { webuiMarkup } from "../sidecar/doors/open-webui/markup.js";
import { inertHtml, piecesOf } from "../sidecar/present/inert-html.js";
import { clipped } from "../sidecar/present/style.js";
import { speaking, tableHome } from "../tests/stand-ins/table.js";
import { ms, note, report, sized, timed } from "./support/figures.js";

const MOST_STALL_MS = 250;
/** Four times the text, with room for the collector. Quadratic growth would be sixteen. */
const MOST_GROWTH = 8;
const SHORT = sized(30_000, 3000);
/** The limits that the cockpit's page sets. */
const PAGE = { ms: 80, characters: 80_000 };

const ANSWER = "## Cost\n\nIt is **3*40*12** or $x^2$, see https://example.com.\n\n- `a <= b`\n\n```sh\nls\n```\n\n";
const FLOODS = [
  ANSWER,
  ..."_*a|*a |[|[a](|![[|`a|$a|$$\n|\\(|\\[ \n|<a|> a\n|- a\n|a\n|a|-\n|http://a.|[a]: <\n".split("|"),
];

const flood = (unit: string, length: number): string => unit.repeat(length / unit.length);

/** The least of a few runs, so that a pause of the machine does not pass for a slow case. */
async function timeOf(render: (text: string) => unknown, text: string): Promise<number> {
  const times: number[] = [];
  while (times.length < 3) times.push(await timed(async () => render(text)));
  return Math.min(...times);
}

async function slowest(render: (text: string) => unknown, lengths: number[]) {
  let worst = { unit: "", length: 0, time: 0 };
  for (const unit of FLOODS) {
    for (const length of lengths) {
      const time = await timeOf(render, flood(unit, length));
      if (time > worst.time) worst = { unit, length, time };
    }
  }
  return worst;
}

async function exportStall(): Promise<void> {
  const { home, close } = await tableHome(speaking());
  const services = openServices({ home, config: loadConfig(home) });
  const { id } = await services.clerk.convene({ agenda: "Which?", go: true }, OPERATOR);
  await services.clerk.atRest(id, OPERATOR);
  const view = await services.clerk.view(id, { ...OPERATOR, audience: "public" });
  await services.close().then(close);
  for (const length of [SHORT, sized(LIMITS.replyBytes, 30_000)]) {
    const turns = view.turns.map((turn, index) =>
      index === 1 ? { ...turn, reply: { ...turn.reply!, text: flood("_*a", length) } } : turn,
    );
    const delay = monitorEventLoopDelay({ resolution: 5 });
    delay.enable();
    await sleep(20);
    const time = await timed(() => exportAside({ view: { ...view, turns }, make: "html" }));
    delay.disable();
    report(
      `Longest stall in a public HTML export of ${length} characters of "_*a"`,
      delay.max / 1e6,
      MOST_STALL_MS,
      "ms",
    );
    note(`${ms(time)} in all`);
  }
}

export async function run(): Promise<void> {
  const whole = (text: string): string => inertHtml(text, Number.POSITIVE_INFINITY);
  const { unit, time } = await slowest(whole, [SHORT * 4]);
  for (const words of new Set(["_*a", unit])) {
    const growth = (await timeOf(whole, flood(words, SHORT * 4))) / (await timeOf(whole, flood(words, SHORT)));
    report(`HTML of ${JSON.stringify(words)} with no deadline, at four times the text`, growth, MOST_GROWTH, "×");
  }
  note(`${ms(time)} for ${SHORT * 4} characters of the slowest of ${FLOODS.length} floods`);

  const doors = {
    "the cockpit's parser": (text: string) =>
      text.length > PAGE.characters ? piecesOf(text) : inertHtml(text, PAGE.ms),
    "a reply for Open WebUI": (text: string) => webuiMarkup.foreign(clipped(text)),
    "a reply for Telegram": richText,
  };
  for (const [door, render] of Object.entries(doors)) {
    const worst = await slowest(render, sized([80_000, 100_000, LIMITS.replyBytes], [SHORT]));
    report(`Longest stall in ${door}`, worst.time, MOST_STALL_MS, "ms");
    note(`${worst.length} characters of ${JSON.stringify(worst.unit)}`);
  }
  await exportStall();
}
