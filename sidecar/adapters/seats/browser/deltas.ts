/** Texts that open alike for this long are the same answer. */
const OPENING_LENGTH = 12;

/**
 * Turns successive readings of a growing answer into pieces to append. A reading's end is provisional (a closing
 * fence, half a table row), so only what two readings in a row share is passed on.
 */
export class Deltas {
  private previous = "";
  private passed = "";

  next(reading: string): string {
    let shared = 0;
    while (shared < reading.length && reading[shared] === this.previous[shared]) shared++;
    this.previous = reading;
    return this.upTo(reading.slice(0, shared).replace(/[\ud800-\udbff]$/, ""));
  }

  /** What is still to be passed on of `text`. An answer that replaces its preamble starts a new paragraph. */
  upTo(text: string): string {
    const opening = this.passed.slice(0, Math.min(OPENING_LENGTH, text.length));
    const delta = text.startsWith(opening) ? text.slice(this.passed.length) : `\n\n${text}`;
    if (delta) this.passed = text;
    return delta;
  }
}
