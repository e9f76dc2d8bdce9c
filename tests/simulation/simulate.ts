// One seed is one round of the real clerk under faults: crashes at any write, torn writes, a full disk, hangs,
// garbage, floods, models swapped in the config, and commands from two doors at once. Then the faults stop, and the round must finish.

import { setImmediate as tick } from "node:timers/promises";
import { isRefusal } from "../../base/refusal.js";
import { OPERATOR } from "../../sidecar/clerk/callers.js";
import type { RoundView } from "../../sidecar/present/view.js";
import type { Command } from "../../sidecar/protocol/commands.js";
import { isOrder } from "../../sidecar/protocol/reach.js";
import { type SeatCall, World } from "../support/world.js";
import { cardFor, type Settings } from "./accounts.js";
import { Dice } from "./dice.js";
import { hold } from "./hold.js";
import { Checker } from "./promises.js";
import { CANARY, replyOf } from "./replies.js";
import { commandOf, scenarioOf } from "./scenario.js";

const FAULTY_STEPS = 30;
const CALM_STEPS = 200;

/** Throws, naming the promise, if one is broken. */
export async function simulate(seed: number): Promise<void> {
  const dice = new Dice(seed);
  const { options, request } = scenarioOf(dice);
  const world = new World(options);
  const checker = new Checker(world, request.step === true);
  // What the checker throws inside a seat would pass for that seat's failure, so it is thrown again from here.
  let broken: unknown;
  const settingsOf = (seat: string): Settings => {
    const given: Settings = options.seats?.[seat] ?? {};
    return given.kind ? given : { model: seat, ...given };
  };
  const intents = new Map<SeatCall, ReturnType<Checker["call"]>>();
  /** The card of the last command that was taken, and those of the commands on their way. */
  const cards = { last: [] as string[], pending: [] as string[] };
  world.script = (call) => {
    const { kind, model } = settingsOf(call.seat);
    try {
      intents.set(call, checker.call(call));
      const named = [...cards.last, ...cards.pending];
      hold(
        "card",
        named.includes(`${call.seat} ${model}`),
        `${call.seat} ${model} was called, and not among: ${named}`,
      );
    } catch (error) {
      broken ??= error;
    }
    return kind === "relay" ? { ok: false, cause: "needs_relay", message: "Fault 0." } : undefined;
  };

  let view = await world.convene({ ...request, go: false });
  let diskFailed = false;
  let looked = { disk: world.disk, writes: -1 };

  async function tell(command: Command, seen: RoundView) {
    if (command.type === "go")
      for (const { seat, prompt } of seen.upcoming) checker.shown.add(seat + JSON.stringify(prompt.messages));
    const card = cardFor(seen, command);
    cards.pending.push(...(card ?? []));
    try {
      const orders = isOrder(command.type);
      const { version } = await world.clerk.command(world.id, command, OPERATOR, orders ? seen.version : undefined);
      checker.acknowledge();
      // What is given to a round that goes on adds to the card under which it does.
      const goesOn = !orders || ["running", "awaiting"].includes(seen.status);
      if (card && version > seen.version) cards.last = goesOn ? [...cards.last, ...card] : card;
    } catch (error) {
      if (!isRefusal(error) && !diskFailed) throw error;
      // The command may have reached the disk all the same.
      if (diskFailed) cards.last.push(...(card ?? []));
    }
  }

  function answer(count: number) {
    for (let left = count; left > 0 && world.open.length > 0; left--) {
      const call = dice.pick(...world.open);
      const settings = settingsOf(call.seat);
      const readPrivate = JSON.stringify(call.request.messages).includes(CANARY);
      const reply = replyOf(dice, call.prompt, readPrivate, settings.price !== undefined);
      checker.bills.add(intents.get(call), settings, reply);
      call.answer(reply);
    }
  }

  function swapModel() {
    const seat = dice.pick(...world.keys);
    const { kind, model, price } = settingsOf(seat);
    if (kind !== "relay")
      options.seats![seat] = { model: `${model}+`, price: price && { ...price, output: price.output + 1 } };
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
    cards.pending = [];
    if (looked.disk === world.disk && looked.writes === world.storage.writes) return;
    looked = { disk: world.disk, writes: world.storage.writes };
    view = await world.clerk.view(world.id, OPERATOR);
    await checker.state(view);
  }

  for (let step = 0; step < FAULTY_STEPS && view.status !== "closed"; step++) {
    const roll = dice.next();
    if (roll < 0.03) {
      if (dice.chance(0.5)) swapModel();
      world.restart();
    } else if (roll < 0.08) breakNextWrite();
    else if (roll < 0.11) world.clock.advance(dice.pick(61_000, 16 * 60_000));
    else if (roll < 0.8 && world.open.length > 0) answer(1 + dice.below(4));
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
    } else if (view.status === "halted" && view.used_up && !view.commands.includes("go")) {
      await tell(
        view.procedure === "parley" && view.commands.includes("minutes") && step % 2
          ? { type: "minutes" }
          : { type: "budget", budget: view.used_up === "cost" ? { cost: 1 } : { tokens: 5000 } },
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
