// Each kill asserts that no acknowledged event is lost, no finished turn is repeated, the record verifies, the resumed
// round ends, and no process is left behind. `npm run bench -- kills` makes 200.
import { test } from "vitest";
import { killRepeatedly } from "../support/kills/kills.js";

test.concurrent.for(["ask", "serve"] as const)(
  "a round survives kill -9 of roundtable %s",
  async (door, { expect }) => {
    const kills = await killRepeatedly(door, 5, door === "ask" ? 3 : 102);
    const midRound = kills.filter(({ stage, finishedTurns }) => stage !== "ended" && finishedTurns > 0);
    expect(midRound, "some kill has finished turns to repeat").not.toEqual([]);
    expect(
      kills.some(({ children }) => children > 0),
      "some kill has a child to leave",
    ).toBe(true);
  },
);
