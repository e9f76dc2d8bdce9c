// The five promises, checked from what seats were sent and what the disk holds. Nothing here asks the protocol.

import { isDeepStrictEqual } from "node:util";
import { openArchive } from "../../audit/archive.js";
import { verifyRecord } from "../../audit/verify.js";
import { agent } from "../../sidecar/clerk/callers.js";
import { readSnapshot } from "../../sidecar/clerk/open-rounds.js";
import { stateView } from "../../sidecar/clerk/snapshot.js";
import { briefMarkdown } from "../../sidecar/present/markdown.js";
import type { RoundView } from "../../sidecar/present/view.js";
import { kindOf } from "../stand-ins/table.js";
import { HOME, type SeatCall, type World } from "../support/world.js";
import { Bills } from "./accounts.js";
import { checkAnswer, Names } from "./answers.js";
import { hold } from "./hold.js";
import { CANARY } from "./replies.js";

type Lines = ReturnType<World["record"]>;
const OPENS = ["went", "pass_ordered", "minutes_ordered", "check_ordered", "retry_ordered", "turn_reopened"];
const SHUTS = ["opened", "paused", "stopped", "interrupted", "closed"];

export class Checker {
  /** The prompts that the operator had been shown when they said GO. */
  readonly shown = new Set<string>();
  readonly bills = new Bills();
  private readonly names = new Names();
  /** The record as it stood at the last acknowledgement. */
  private acknowledged: Buffer = Buffer.alloc(0);
  private readonly intents = new Set<number>();
  private checkedVersion = -1;

  constructor(
    private readonly world: World,
    private readonly step: boolean,
  ) {}

  acknowledge() {
    this.acknowledged = this.world.storage.files.get(this.world.recordPath) ?? this.acknowledged;
  }

  /** At the moment a seat is called. It gives the call's line in the record. */
  call({ seat, request, prompt }: SeatCall) {
    const sent = JSON.stringify(request.messages);
    hold("privacy", seat === "chair" || !sent.includes(CANARY), `${seat} was sent private text`);
    const lines = this.world.record();
    const intent = lines.findLast((line) => line.type === "turn_started" && line.seat === seat);
    const isNew = intent && !this.intents.has(intent.seq) && JSON.stringify(intent.prompt.messages) === sent;
    hold("record", isNew, `${seat} was called with no intent on disk`);
    this.intents.add(intent.seq);
    const gate = lines.findLast((line) => line.seq < intent.seq && [...OPENS, ...SHUTS].includes(line.type));
    hold("consent", OPENS.includes(gate.type), `${seat} was called after "${gate.type}"`);
    hold("consent", !this.step || this.shown.has(seat + sent), `${seat} was sent a prompt that was never shown`);
    const before = lines.findLast((line) => line.turn === intent.turn && line.seq < intent.seq);
    hold("record", before?.type !== "turn_finished", `${intent.turn} was repeated`);
    const isWithheld =
      lines[0].setup.memory || lines.some(({ type, seq }) => type === "chair_withheld" && seq < intent.seq);
    const writes = ["synthesis", "check", "revision"].includes(kindOf({ prompt }));
    hold("privacy", !(seat === "chair" && isWithheld && writes), "a withheld chair was asked to write or check");
    return intent;
  }

  /** After each step. */
  async state(view: RoundView) {
    const { storage, recordPath, clerk, id } = this.world;
    const file = storage.files.get(recordPath)!;
    hold(
      "record",
      file.subarray(0, this.acknowledged.length).equals(this.acknowledged),
      "acknowledged events were lost",
    );
    if (view.status === "halted" || view.status === "closed")
      hold("consent", this.world.open.length === 0, "a call outlived STOP");
    if (view.version === this.checkedVersion) return;
    this.checkedVersion = view.version;

    const lines = this.world.record();
    const recorded = ({ turn, reply }: RoundView["turns"][number]) =>
      !reply || lines.some((line) => line.type === "turn_finished" && line.turn === turn && line.raw === reply.raw);
    hold("record", view.turns.every(recorded), "a reply was shown that the record lacks");
    const finished = lines.filter(({ type }) => type === "turn_finished").length;
    hold(
      "record",
      view.turns.filter(({ status }) => status === "finished").length === finished,
      "a finished turn was lost",
    );
    hold(
      "privacy",
      !JSON.stringify(await clerk.view(id, agent("outside"))).includes(CANARY),
      "the public view holds private text",
    );
    this.bills.check(view, lines);
    if (view.procedure === "round") this.names.check(view);
    if (view.report) checkAnswer(view, lines);
    if (view.status === "ended" || view.status === "paused") this.minutes(view, lines);
  }

  private minutes(view: RoundView, lines: Lines) {
    if (!view.report) return;
    for (const { seat, failure } of view.turns.filter(({ failure }) => failure && failure.cause !== "left")) {
      const own =
        /^Fault \d|No answer was relayed|no answer within|over the limit|operator|went on without|holds reasoning|cost cap|config has changed/.test(
          failure!.message,
        );
      hold("failure", own, `${seat} failed through no fault of its own: ${failure!.message}`);
      hold("failure", view.minutes.includes(failure!.cause), `the minutes omit that ${seat} failed`);
    }
    if (view.procedure !== "round" || view.form === "ballot") return;

    const reviews = lines.filter((line) => line.type === "turn_finished" && line.turn.startsWith("review/"));
    const latest = view.seats.flatMap(({ key }) => {
      const own = reviews.filter(({ seat }) => seat === key);
      const last = own.at(-1);
      // A second asking that cannot be read leaves the first one standing.
      return (last?.turn.endsWith("/again") && last.reading.disposition === "UNCLASSIFIED" ? own.at(-2) : last) ?? [];
    });
    const dissents = latest.filter(({ reading }) => !["SUPPORT", "PASS"].includes(reading.disposition));
    for (const { seat, text } of dissents) {
      hold("dissent", view.minutes.includes(text.trim().split("\n").at(-1)), `the minutes omit the dissent of ${seat}`);
    }
    const supporters = latest.filter(({ reading }) => reading.disposition === "SUPPORT");
    const agreed = dissents.length === 0 && supporters.length >= 2;
    hold("dissent", view.outcome !== "CONSENSUS" || agreed, "a consensus was declared over a dissent");

    const failed = view.seats.filter(
      ({ key, state }) =>
        state !== "left" &&
        view.turns.findLast(({ seat, kind }) => seat === key && ["opening", "review"].includes(kind))?.failure,
    );
    const looksFull = !/ is missing| gave no |left the seat/.test(briefMarkdown(view.report));
    const unheard = failed.some(({ key }) => !latest.some(({ seat }) => seat === key));
    hold("failure", !(unheard && looksFull), "a thinned table looks full");
  }

  /** At the end: the file alone verifies and gives the same round. */
  async file(view: RoundView) {
    const { storage, recordPath, id } = this.world;
    const disk = storage.boot();
    const verdict = await verifyRecord(recordPath, { home: HOME, disk });
    hold("record", verdict.ok, `it does not verify: ${verdict.problems}`);
    const rebuilt = stateView((await readSnapshot(openArchive({ home: HOME, disk }), id)).state, "operator");
    const essence = ({ status, minutes, ledger, items }: RoundView) =>
      JSON.parse(JSON.stringify({ status, minutes, ledger, items }));
    hold("record", isDeepStrictEqual(essence(rebuilt), essence(view)), "the file gives another round");
  }
}
