/** Takes one line of news for the person who is waiting. */
export type Say = (line: string) => void;

export const sayToStderr: Say = (line) => {
  process.stderr.write(`${line}\n`);
};

const SECONDS_BETWEEN_LINES = 3;

/** Reports a download every few seconds, so that it reads well in a terminal and in a log alike. */
export function downloadMeter(name: string, say: Say): (bytes: number, total: number) => void {
  let saidAt = Date.now();
  return (bytes, total) => {
    if (!total || Date.now() - saidAt < SECONDS_BETWEEN_LINES * 1000) return;
    saidAt = Date.now();
    say(`  ${name}: ${Math.floor((100 * bytes) / total)}% of ${Math.ceil(total / 1e6)} MB`);
  };
}
