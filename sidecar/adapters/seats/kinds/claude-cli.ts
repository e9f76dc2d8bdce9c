import { z } from "zod";
import { jsonOf } from "../../../../base/json.js";
import type { Seat, SeatEnvironment } from "../../../clerk/ports/seat.js";
import { anthropicProviderOf } from "../../../config/providers.js";
import type { SettingsOf } from "../../../config/seats.js";
import { SeatError } from "../failure.js";
import { statusError } from "../http/status.js";
import { lines } from "../lines.js";
import { exitError, limitError, type ProgramCall, programSeat, quotaError } from "../program/program-seat.js";
import { runProgram } from "../program/run.js";
import type { Reply } from "../reply.js";
import { anthropicMessage, anthropicUsage } from "./anthropic.js";

type Settings = SettingsOf<"claude-cli">;

const CLAUDE = {
  name: "Claude Code",
  command: "claude",
  npmPackage: "@anthropic-ai/claude-code",
  maker: "Anthropic",
  signIn: ["CLAUDE_CONFIG_DIR", "CLAUDE_CODE_OAUTH_TOKEN"],
};

// Not --bare, which would also turn off the subscription's sign-in.
const ARGUMENTS = [
  "--print",
  ...["--tools", ""],
  "--strict-mcp-config",
  "--safe-mode",
  "--setting-sources=",
  "--disable-slash-commands",
  "--no-session-persistence",
  ...["--system-prompt", "Answer the user's message. You have no tools."],
  ...["--output-format", "stream-json", "--verbose", "--include-partial-messages"],
];

const SWITCHES = {
  // Otherwise "@path" in a prompt is replaced by the file, tools or no tools.
  CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
  ENABLE_CLAUDEAI_MCP_SERVERS: "false",
  CLAUDE_CODE_MAX_RETRIES: "0",
  CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK: "1",
  CLAUDE_CODE_DISABLE_TERMINAL_TITLE: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
};

/** A seat for `claude -p`, with no tools. */
export function createSeat(settings: Settings, environment: SeatEnvironment): Seat {
  return programSeat({ ...CLAUDE, ask: (turn) => ask(turn, settings) }, settings, environment);
}

async function ask(turn: ProgramCall, settings: Settings): Promise<void> {
  const { prompt, images, reply, key } = turn;
  const { url, model } = settings;
  const seen: Seen = {};
  // Even with commands turned off, a leading slash gets a canned reply in place of the model's.
  const input = prompt.startsWith("/") ? ` ${prompt}` : prompt;
  if (input !== prompt) reply.notes.add("a space was put before the prompt, so that it is not read as a command");
  const message = images.length > 0 && anthropicMessage({ role: "user", content: input, images });
  const complaints = await runProgram({
    ...turn,
    args: [...ARGUMENTS, ...(message ? ["--input-format", "stream-json"] : []), ...(model ? [`--model=${model}`] : [])],
    env: {
      ...turn.env,
      ...SWITCHES,
      ...(key && { ANTHROPIC_API_KEY: key }),
      ...(url && { ANTHROPIC_BASE_URL: anthropicProviderOf({ url }).base }),
    },
    input: message ? `${JSON.stringify({ type: "user", message })}\n` : input,
    output: lines((line) => readEvent(line, reply, seen)),
    finished: () => seen.result !== undefined,
  });
  const { result } = seen;
  if (!result) throw exitError(CLAUDE, complaints);
  reply.used(anthropicUsage(result.usage));
  // A failed API call is reported under the subtype "success", with the error's text as the result.
  if (result.is_error || result.subtype !== "success") throw failureOf(result, seen, settings);
  if (result.stop_reason === "refusal") throw new SeatError("refused", "Claude declined to answer.");
  // After a length cap the program asks for the rest, and gives only that last part as its result.
  if (!seen.continued) reply.conclude(result.result ?? "");
  reply.cut = result.stop_reason === "max_tokens";
}

const words = z.string().nullish();
const resultShape = z.object({
  type: z.literal("result"),
  subtype: words,
  is_error: z.boolean().nullish(),
  result: words,
  errors: z.array(z.string()).nullish().catch(undefined),
  stop_reason: words,
  api_error_status: z.number().nullish(),
  usage: z.unknown().optional(),
});
const eventShape = z.discriminatedUnion("type", [
  resultShape,
  z.object({ type: z.literal("system"), subtype: z.literal("init"), tools: z.array(z.string()) }),
  z.object({
    type: z.literal("stream_event"),
    event: z.object({ delta: z.object({ text: words, thinking: words, stop_reason: words }) }),
  }),
  z.object({
    type: z.literal("assistant"),
    message: z.object({ content: z.array(z.object({ type: z.string(), name: words, input: z.unknown().optional() })) }),
  }),
  z.object({
    type: z.literal("rate_limit_event"),
    rate_limit_info: z.object({ status: z.string(), resetsAt: z.number().nullish() }),
  }),
]);

interface Seen {
  result?: z.infer<typeof resultShape>;
  resetsAt?: number;
  continued?: boolean;
}

/** The program prints many other events, and adds more with each release. They are passed over. */
function readEvent(line: string, reply: Reply, seen: Seen): void {
  const event = eventShape.safeParse(jsonOf(line)).data;
  switch (event?.type) {
    case "system":
      if (event.tools.length > 0)
        reply.acted(`started with tools that could not be turned off: ${event.tools.join(", ")}`);
      break;
    case "stream_event":
      reply.reasoning(event.event.delta.thinking);
      reply.answer(event.event.delta.text);
      if (event.event.delta.stop_reason === "max_tokens") seen.continued = true;
      break;
    case "assistant":
      for (const { type, name, input } of event.message.content) {
        if (type.endsWith("tool_use")) reply.acted(`asked for the tool ${name}: ${JSON.stringify(input)}`);
      }
      break;
    case "rate_limit_event": {
      const { status, resetsAt } = event.rate_limit_info;
      seen.resetsAt = status === "rejected" && resetsAt ? resetsAt * 1000 : undefined;
      break;
    }
    case "result":
      seen.result = event;
  }
}

function failureOf(result: z.infer<typeof resultShape>, { resetsAt }: Seen, { key_env }: Settings): SeatError {
  const { name } = CLAUDE;
  const said = result.result || result.errors?.join(" ") || result.subtype || "";
  const limit = limitError(name, said);
  if (resetsAt && (limit || result.api_error_status === 429)) return quotaError(name, said, resetsAt);
  if (limit) return limit;
  if (!key_env && (result.api_error_status === 401 || /not logged in|\/login/i.test(said))) {
    return new SeatError("not_signed_in", `${name} is not signed in. Run "claude" in a terminal and sign in.`, {
      said,
    });
  }
  if (/unable to connect|connection refused|connection error/i.test(said)) {
    return new SeatError("unreachable", `${name} could not reach its server. Check the network.`, { said });
  }
  return statusError(
    { name, keyVariable: key_env },
    { status: result.api_error_status ?? undefined, labels: "", said },
  );
}
