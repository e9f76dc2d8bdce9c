// One seed is one round of the real clerk under faults: crashes at any write, torn writes, a full disk, hangs,
// garbage, floods, and commands from two doors at once. Then the faults stop, and the round must finish.
import { setImmediate as tick } from "node:timers/promises";
import { isRefusal } from "../../base/refusal.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import type { RoundView } from "../../sidecar/protocol/view.js";
import { World } from "../support/world.js";
import { Checker, hold } from "./promises.js";
import { CANARY, commandOf, Dice, replyOf, scenarioOf } from "./scenario.js";

const FAULTY_STEPS = 24;
const CALM_STEPS = 200;

/** Throws, naming the promise, if one is broken. */
export async function simulate(seed: number): Promise<void> {
  const dice = new Dice(seed);
  const { options, request } = scenarioOf(dice);
  const world = new World(options);
  const checker = new Checker(world, request.step === true);
  // What the checker throws inside a seat would pass for that seat's failure, so it is thrown again from here.
  let broken: unknown;
  world.script = (call) => {
    try {
      checker.call(call);
    } catch (error) {
      broken ??= error;
    }
    return undefined;
  };

  let view = await world.convene({ ...request, go: false });
  let diskFailed = false;
  let looked = { disk: world.disk, writes: -1 };

  async function tell(command: Command, seen: RoundView) {
    if (command.type === "go")
      for (const { seat, prompt } of seen.upcoming) checker.shown.add(seat + JSON.stringify(prompt.messages));
    try {
      await world.clerk.command(world.id, command, OPERATOR, command.type === "go" ? seen.version : undefined);
      checker.acknowledge();
    } catch (error) {
      if (!isRefusal(error) && !diskFailed) throw error;
    }
  }

  function answer(count: number) {
    for (let left = count; left > 0 && world.open.length > 0; left--) {
      const call = dice.pick(...world.open);
      call.answer(replyOf(dice, JSON.stringify(call.request.messages).includes(CANARY)));
    }
  }

  function breakNextWrite() {
    const kind = dice.pick("crash", "crash", "full" as const) as "crash" | "full";
    const at = world.storage.writes + 1 + dice.below(3);
    world.storage.fault = ({ number, bytes }) => {
      if (number !== at) return undefined;
      diskFailed = true;
      return { kind, keep: dice.pick(0, bytes.length, bytes.length - 1, dice.below(bytes.length)) };
    };
  }

  async function look() {
    await tick();
    if (world.disk.crashed) world.restart();
    if (broken) throw broken;
    if (looked.disk === world.disk && looked.writes === world.storage.writes) return;
    looked = { disk: world.disk, writes: world.storage.writes };
    view = await world.clerk.view(world.id, OPERATOR);
    await checker.state(view);
  }

  for (let step = 0; step < FAULTY_STEPS && view.status !== "closed"; step++) {
    const roll = dice.next();
    if (roll < 0.03) world.restart();
    else if (roll < 0.1) breakNextWrite();
    else if (roll < 0.14) world.clock.advance(dice.pick(61_000, 16 * 60_000));
    else if (roll < 0.7 && world.open.length > 0) answer(1 + dice.below(3));
    else {
      const racing = [tell(commandOf(dice, view), view)];
      if (dice.chance(0.3)) answer(1);
      if (dice.chance(0.3)) racing.push(tell(commandOf(dice, view), view));
      await Promise.all(racing);
    }
    await look();
  }

  world.storage.fault = () => undefined;
  for (let step = 0; view.status !== "ended" && view.status !== "closed"; step++) {
    hold("failure", step < CALM_STEPS, `the round is stuck as ${view.status} in ${view.phase}`);
    if (view.status === "running") answer(16);
    else if (view.status === "awaiting") {
      await world.clerk.recover();
      await tell({ type: "go", no_pause: true }, view);
    } else if (view.outcome === "TOPIC_DEFERRED_BUDGET") {
      await tell(
        view.procedure === "parley" && view.commands.includes("minutes") && step % 2
          ? { type: "minutes" }
          : { type: "budget", budget: { tokens: 5000 } },
        view,
      );
    } else await tell({ type: "go", no_pause: true }, view);
    await look();
  }
  await checker.file(view);
}

/** Gives what the first failing seed broke, if any fails. */
export async function firstBreach(from: number, count: number): Promise<string | undefined> {
  for (let seed = from; seed < from + count; seed++) {
    try {
      await simulate(seed);
    } catch (error) {
      return `seed ${seed}: ${(error as Error).stack}`;
    }
  }
  return undefined;
}
