// A round's time from question to sealed minutes, beside llm-council making the same nine calls to the same server.
// The table is `classic`. llm-council does not stream, so each reply comes to both in one piece.
import { alternate, ms, note, report, sized } from "./support/figures.js";
import { AT_ONCE, Rig, roundOverHttp, SEATS } from "./support/rig.js";

const WARM_UP_ROUNDS = sized(20, 1);
const CALL_MS = 200;

async function even(rig: Rig): Promise<void> {
  const [clerk, sidecar] = [await rig.clerk(rig.home()), await rig.serve(rig.home())];
  const works = { ours: () => clerk.round(), peer: rig.peerRound, http: () => roundOverHttp(sidecar) };
  await alternate(WARM_UP_ROUNDS, works);
  await rig.setPace({ ...AT_ONCE, callMs: CALL_MS, whole: true });
  const runs = sized(15, 3);
  const { ours, peer, http } = await alternate(runs, works);
  const floor = 3 * CALL_MS;
  const beside = (time: number): string => `${ms(time)} (${(time / floor).toFixed(3)} ×)`;
  report(`Four seats, ${CALL_MS} ms a call, against llm-council`, ours / peer, 1, "×");
  note(
    `Against the floor of ${floor} ms: Round Table ${beside(ours)} and llm-council ${beside(peer)}, in this process`,
  );
  note(`Through the HTTP API of roundtable serve: ${beside(http)}`);
  note(`Medians of ${runs}; replies of ${AT_ONCE.words} words`);
}

/** A chair with memory is withheld from the docket, so the others' reviews need not wait for its opening. */
async function uneven(rig: Rig): Promise<void> {
  const clerk = await rig.clerk(rig.home({ table: { memory: true } }));
  const works = { ours: () => clerk.round(), peer: rig.peerRound };
  await rig.setPace(AT_ONCE);
  await alternate(WARM_UP_ROUNDS, works);
  const slow = ["chair/opening", ...SEATS.slice(1).map((seat) => `${seat}/review`)];
  await rig.setPace({ ...AT_ONCE, callMs: 1000, exceptions: Object.fromEntries(slow.map((turn) => [turn, 2000])) });
  const runs = sized(3, 1);
  const { ours, peer } = await alternate(runs, works);
  report("Uneven seats and a chair with memory, against llm-council", ours / peer, 0.82, "×");
  note(`Round Table ${ms(ours)}, llm-council ${ms(peer)}; the floor is 0.8 ×; medians of ${runs}`);
}

export function run(): Promise<void> {
  return Rig.use(async (rig) => {
    await even(rig);
    await uneven(rig);
  });
}
