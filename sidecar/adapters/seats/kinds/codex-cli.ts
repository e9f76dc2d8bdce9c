import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import type { Seat, SeatEnvironment } from "../../../clerk/ports/seat.js";
import type { SettingsOf } from "../../../config/seats.js";
import { SeatError } from "../failure.js";
import { statusError } from "../http/status.js";
import { lines } from "../lines.js";
import { catalogWithoutTools, inEmptyHome, SWITCHES } from "../program/codex-isolation.js";
import { exitError, limitError, type ProgramCall, programSeat } from "../program/program-seat.js";
import { runProgram } from "../program/run.js";
import type { Reply } from "../reply.js";

type Settings = SettingsOf<"codex-cli">;

const CODEX = { name: "Codex", command: "codex", npmPackage: "@openai/codex", maker: "OpenAI", signIn: ["CODEX_HOME"] };

const ARGUMENTS = [
  ...["exec", "--json", "--sandbox", "read-only"],
  ...["--skip-git-repo-check", "--ephemeral", "--ignore-user-config", "--ignore-rules"],
];

/** A seat for `codex exec`, read-only and with no tools. */
export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  const program = {
    ...CODEX,
    ask(turn: ProgramCall) {
      if (turn.images.length > 0 && !environment.plainFilesAllowed) throw new SeatError("misconfigured", IN_VAULT);
      return inEmptyHome(turn, (isolated) => ask(isolated, settings));
    },
  };
  const seat = programSeat(program, settings, environment);
  return {
    ...seat,
    inspect: async (signal) => ({
      ...(await seat.inspect(signal)),
      ...(!environment.plainFilesAllowed && { traits: { vision: false } }),
    }),
  };
}

const IN_VAULT = "Codex takes a picture only as a plain file, which the vault does not allow. Ask anew without it.";

function imageArguments({ images, scratch }: ProgramCall): Promise<string[]> {
  const written = images.map(async ({ media_type, data }, index) => {
    const file = join(scratch, `picture-${index + 1}.${/\w*$/.exec(media_type)}`);
    await writeFile(file, data, "base64");
    return `--image=${file}`;
  });
  return Promise.all(written);
}

async function ask(turn: ProgramCall, settings: Settings): Promise<void> {
  const { reply, key } = turn;
  const config = [...SWITCHES, ...(await catalogWithoutTools(turn)), ...providerOf(settings)];
  const model = settings.model ? [`--model=${settings.model}`] : [];
  const seen: Seen = {};
  const complaints = await runProgram({
    ...turn,
    args: [
      ...ARGUMENTS,
      ...(await imageArguments(turn)),
      ...model,
      ...config.flatMap((setting) => ["-c", setting]),
      "-",
    ],
    env: { ...turn.env, ...(key && { CODEX_API_KEY: key }) },
    input: turn.prompt,
    output: lines((line) => readEvent(line, reply, seen)),
    finished: () => seen.ended !== undefined,
  });
  if (seen.ended === "completed") return reply.conclude(seen.answer ?? "");
  throw seen.error === undefined ? exitError(CODEX, complaints) : failureOf(seen.error, settings);
}

function providerOf({ url, key_env }: Settings): string[] {
  if (!url) return [];
  const fields = [
    'name="seat"',
    `base_url=${JSON.stringify(url)}`,
    key_env ? 'env_key="CODEX_API_KEY"' : "requires_openai_auth=true",
    'wire_api="responses"',
    "request_max_retries=0",
    "stream_max_retries=0",
  ];
  return ['model_provider="seat"', `model_providers.seat={${fields.join(",")}}`];
}

const figure = z.number().nullish();
const itemShape = z.looseObject({ type: z.string(), text: z.string().nullish() });
const eventShape = z.discriminatedUnion("type", [
  z.object({ type: z.enum(["item.started", "item.completed"]), item: itemShape }),
  z.object({ type: z.literal("error"), message: z.string() }),
  z.object({ type: z.literal("turn.failed"), error: z.object({ message: z.string() }) }),
  z.object({
    type: z.literal("turn.completed"),
    usage: z.object({ input_tokens: figure, cached_input_tokens: figure, output_tokens: figure }).nullish(),
  }),
]);

interface Seen {
  ended?: "completed" | "failed";
  answer?: string;
  /** Not the end by itself: Codex also reports each reconnection as an error. */
  error?: string;
}

function readEvent(line: string, reply: Reply, seen: Seen): void {
  const event = eventShape.safeParse(jsonOf(line)).data;
  switch (event?.type) {
    case "item.started":
    case "item.completed": {
      const { type, text } = event.item;
      if (type === "agent_message") seen.answer = text ?? seen.answer;
      else if (type === "reasoning") reply.reasoning(event.type === "item.completed" && text ? `${text}\n` : "");
      else if (type !== "error" && type !== "todo_list") reply.acted(actionOf(event.item));
      break;
    }
    case "error":
      seen.error = event.message;
      break;
    case "turn.failed":
      seen.ended = "failed";
      seen.error = event.error.message;
      break;
    case "turn.completed": {
      const { usage } = event;
      seen.ended = "completed";
      reply.used({ input: usage?.input_tokens, output: usage?.output_tokens, cached: usage?.cached_input_tokens });
    }
  }
}

/** An item of a type not known here counts as an action too. */
function actionOf(item: z.infer<typeof itemShape>): string {
  const detail = item.command ?? item.changes ?? item.query ?? item.tool;
  return `${item.type.replaceAll("_", " ")}${detail === undefined ? "" : `: ${JSON.stringify(detail)}`}`;
}

function failureOf(said: string, { key_env }: Settings): SeatError {
  const { name } = CODEX;
  const limit = limitError(name, said);
  if (limit) return limit;
  const status = Number(/\bstatus:? (\d{3})\b/.exec(said)?.[1]) || undefined;
  if (!key_env && (status === 401 || /not logged in|(sign|log) in again/i.test(said))) {
    return new SeatError("not_signed_in", `${name} is not signed in. Run "codex login" in a terminal.`, { said });
  }
  if (/error sending request|connection failed/i.test(said)) {
    return new SeatError("unreachable", `${name} could not reach its server. Check the network.`, { said });
  }
  return statusError({ name, keyVariable: key_env }, { status, labels: "", said });
}
