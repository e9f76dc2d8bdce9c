// Looks for a slow case in each parser: floods of a seeded mix of its own words, at two sizes. A flood that a parser
// reads in linear time takes ten times as long at ten times the size; a quadratic one, a hundred times.
import { readChain } from "../audit/chain.js";
import { readLimit, readResetTime } from "../sidecar/adapters/seats/reset-time.js";
import { readCommands } from "../sidecar/chat/commands.js";
import { readDisposition } from "../sidecar/protocol/disposition.js";
import { splitChapters } from "../sidecar/protocol/procedures/document-review/chapters.js";
import { seeded } from "../tests/support/seeded.js";
import { ms, note, report, sized } from "./support/figures.js";

const FLOODS = sized(300, 10);
const SUSPECTS = 5;
const [SMALL, LARGE] = [50_000, 500_000];
/** Well under quadratic growth, with room for the collector and the processor's caches. */
const MOST_GROWTH = 25;
const COMMON = [" ", "\n", "\r\n", "\t", ".", ",", ":", "-", "*", "#", '"', "\\", "`", "1", "a", "A", "é", "😀"];

const PARSERS: Record<string, { words: string; read(text: string): unknown }> = {
  dispositions: { words: 'SUPPORT|OBJECTION|not|and|{|[|"disposition":|<think>|</think>|```|>', read: readDisposition },
  "chat commands": { words: "accept|reject|answer|all|and|go|please|remember|budget|;|!", read: readCommands },
  // It pauses only past the size of these floods, so the call does all its work at once.
  records: { words: '{|}|[|{"seq":1,"type":"opened"}|{}|null|\0', read: (text) => readChain(Buffer.from(text)) },
  "reset times": {
    words: "limit|resets|try again|at|in|pm|hours|Dec|(|)|UTC|/|12:30",
    read: (text) => [readLimit(text), readResetTime(text, 0, "UTC")],
  },
  chapters: { words: "\n\n|Chapter|CHAPTER I|IV|Contents|Part|Epilogue|*** START OF|===", read: splitChapters },
};

/** The least of a few runs, so that a pause of the machine does not pass for a slow case. */
function timeOf(read: (text: string) => unknown, text: string, runs: number): number {
  const times = Array.from({ length: runs }, () => {
    const start = performance.now();
    read(text);
    return performance.now() - start;
  });
  return Math.min(...times);
}

export async function run(): Promise<void> {
  for (const [name, { words, read }] of Object.entries(PARSERS)) {
    const below = seeded(name);
    const pools = [COMMON, words.split("|")];
    const pick = (): string => {
      const pool = pools[below(pools.length)]!;
      return pool[below(pool.length)]!;
    };
    const mix = (most: number): string => Array.from({ length: 1 + below(most) }, pick).join("");
    const floods = Array.from({ length: FLOODS }, () => {
      const [lead, unit] = [mix(2), mix(4)];
      const at = (length: number): string => `${lead}${unit.repeat(length / unit.length)}x`;
      return { unit, at, small: timeOf(read, at(SMALL), 2) };
    });
    const slowest = floods.toSorted((first, second) => second.small - first.small).slice(0, SUSPECTS);
    const [worst] = slowest
      .map(({ unit, at }) => ({ unit, small: timeOf(read, at(SMALL), 3), large: timeOf(read, at(LARGE), 3) }))
      .sort((first, second) => second.large - first.large);
    report(`The slowest flood of ${name}, at ten times the size`, worst!.large / worst!.small, MOST_GROWTH, "×");
    note(`${ms(worst!.large)} for ${LARGE} characters of ${JSON.stringify(worst!.unit)}; ${FLOODS} floods tried`);
  }
}
