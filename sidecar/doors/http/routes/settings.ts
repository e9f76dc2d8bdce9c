import { type Context, Hono } from "hono";
import { z } from "zod";
import { messageOf, Refusal } from "../../../../base/refusal.js";
import { validate } from "../../../../base/validate.js";
import type { Services } from "../../../app/services.js";
import { httpUrl } from "../../../config/common.js";
import { Editor } from "../../../config/editor.js";
import { type Joined, readJoined } from "../../../config/keys.js";
import { connectPipe, signInForGood } from "../../open-webui/join.js";
import { jsonBody } from "../route.js";
import { changeSchema, SeatActions, seatChangeSchema } from "../settings/seats.js";

const keySchema = z.strictObject({ key: z.string() });
const webuiSchema = z.strictObject({
  url: httpUrl,
  login: z.union([z.strictObject({ email: z.string(), password: z.string() }), keySchema]),
});

export interface SettingsDoor {
  mayEdit(context: Context): boolean;
  /** The sidecar's own address, and its token. */
  url(): string;
  token: string;
}

/** These serve the settings page alone, and are no part of the API. */
export function settingsRoutes(services: Services, { mayEdit, url, token }: SettingsDoor): Hono {
  const editor = new Editor(services.home, services.liveConfig, services.warn);
  const seats = new SeatActions(services, editor);
  const connect = (joined: Joined): Promise<string | undefined> =>
    connectPipe(services.home, joined, { url: url(), token }, services.config);
  const routes = new Hono();
  const post = <Body>(path: string, schema: z.ZodType<Body>, act: (body: Body, gone: AbortSignal) => unknown): void =>
    void routes.post(path, async (context) =>
      context.json((await act(validate(schema, await jsonBody(context)), context.req.raw.signal)) ?? {}),
    );

  routes.use(async (context, next) => {
    if (mayEdit(context)) return next();
    const mend = 'Run "roundtable cockpit" where Round Table runs, and open the link that it gives.';
    throw new Refusal("forbidden", `Settings need a sign-in of their own, which the token does not give. ${mend}`);
  });
  routes.get("/", async (context) => {
    const { settingsView } = await import("../settings/view.js");
    return context.json(await settingsView(services, editor));
  });
  post("/seat", seatChangeSchema, (change) => ({ key: seats.save(change) }));
  post("/seat/models", seatChangeSchema, async (change) => ({ models: await seats.models(change) }));
  post("/seat/test", seatChangeSchema, (change, gone) => seats.test(change, gone));
  post("/seat/sign-in", keySchema, ({ key }) => seats.signIn(key));
  post("/table", changeSchema, async (change) => {
    const isFirst = Object.keys(services.config.tables).length === 0;
    const draft = editor.draft("tables", change);
    editor.save(draft);
    // Whether Open WebUI reaches the sidecar can be seen only once there is a table.
    const joined = isFirst ? readJoined(services.home) : undefined;
    return { key: draft.key, notices: joined && [await connect(joined).catch(messageOf)].filter(Boolean) };
  });
  post("/table/estimate", changeSchema, (change) => {
    const { config, key } = editor.draft("tables", change);
    return services.estimate(config, key);
  });
  post("/table/default", keySchema, ({ key }) => editor.save(editor.draftDefault(key)));
  post("/open-webui", webuiSchema, async (access) => {
    const { joined, notice } = await signInForGood(services.home, access);
    return { notices: [notice, await connect(joined)].filter(Boolean) };
  });
  return routes;
}
