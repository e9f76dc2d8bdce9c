const MOST_ROUNDS = 1000;

/** Which unsent question each preflight took the place of, by round. A restart forgets it. */
export class Replaced {
  private readonly rounds = new Map<string, { first: string; previous: string }>();

  keep(round: string, previous: string): void {
    const first = this.rounds.get(previous)?.first ?? previous;
    const [oldest] = this.rounds.set(round, { first, previous }).keys();
    if (oldest && this.rounds.size > MOST_ROUNDS) this.rounds.delete(oldest);
  }

  by(round: string, which: "first" | "previous"): string | undefined {
    return this.rounds.get(round)?.[which];
  }
}
