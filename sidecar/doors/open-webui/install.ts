import { readFile } from "node:fs/promises";
import { z } from "zod";
import { shippedPath } from "../../../base/paths.js";
import type { Config } from "../../config/schema.js";
import { type Admin, signIn, type WebuiAccess } from "./admin.js";
import { MENTOR_MODEL, type PickerModel, pickerModels } from "./models.js";
import { checkVersion } from "./version.js";

const FUNCTION_ID = "round_table";
const FUNCTION = `/api/v1/functions/id/${FUNCTION_ID}`;
const EVERYONE = { principal_type: "user", principal_id: "*", permission: "read" };

const SUGGESTIONS = [
  {
    title: ["Ask a question", "and see where the seats differ"],
    content: "Should a team of three start with one service or with several?",
  },
  { title: ["Put a motion", "for the seats to support or amend"], content: "motion: We release every Friday." },
  { title: ["What can I say?", "the table's plain words"], content: "help" },
];

const anything = z.looseObject({});
const functionRecord = z.object({ is_active: z.boolean() });
const modelRecord = z.object({
  meta: z.looseObject({ capabilities: anything.nullish() }),
  params: anything,
  is_active: z.boolean(),
});

export interface PipeInstallation extends WebuiAccess {
  /** The sidecar's address as Open WebUI reaches it, and its token. */
  sidecar: { url: string; token: string };
  config: Config;
}

/**
 * Installs or updates the function, its valves and its model records. It is safe to repeat, and the sidecar need not
 * be running. `models` are Open WebUI's ids, the default table's first: `/?model=ID` opens a chat with one.
 */
export async function installPipe(installation: PipeInstallation): Promise<{ updated: boolean; models: string[] }> {
  const admin = await signIn(installation);
  await checkVersion(admin);
  const definition = {
    id: FUNCTION_ID,
    name: "Round Table",
    content: await readFile(shippedPath("pipe", "round_table.py"), "utf8"),
    meta: { description: "Put one question to several models." },
  };
  const updated = (await admin.find(FUNCTION, functionRecord)) !== undefined;
  const route = updated ? `${FUNCTION}/update` : "/api/v1/functions/create";
  const { is_active } = await admin.call(route, functionRecord, definition);
  if (!is_active) await admin.call(`${FUNCTION}/toggle`, functionRecord, {});
  const { url, token } = installation.sidecar;
  await admin.call(`${FUNCTION}/valves/update`, anything, { sidecar_url: url, token });

  return { updated, models: await saveModels(admin, installation.config) };
}

/** Brings the model records up to date, if the function is installed. */
export async function updatePicker(access: WebuiAccess, config: Config): Promise<void> {
  const admin = await signIn(access);
  if (await admin.find(FUNCTION, functionRecord)) await saveModels(admin, config);
}

/** A function that was just installed lists the mentor only once the sidecar has answered it. */
export async function reachesSidecar(access: WebuiAccess): Promise<boolean> {
  const listing = z.object({ data: z.array(z.object({ id: z.string() })) });
  const { data } = await (await signIn(access)).call("/api/models/base", listing);
  return data.some(({ id }) => id === pickerId(MENTOR_MODEL));
}

/** Open WebUI's id for a table or the mentor. */
export const pickerId = (key: string): string => `${FUNCTION_ID}.${key}`;

async function saveModels(admin: Admin, config: Config): Promise<string[]> {
  const models: string[] = [];
  // A running sidecar may make the same record at the same moment, and a second try then finds it.
  for (const model of pickerModels(config))
    models.push(await saveModel(admin, model).catch(() => saveModel(admin, model)));
  await admin.call("/api/models?refresh=true", anything);
  return models;
}

/** Who may use a model is set only when its record is made, so an administrator's later choice stands. */
async function saveModel(admin: Admin, model: PickerModel): Promise<string> {
  const id = pickerId(model.id);
  const isTable = model.id !== MENTOR_MODEL;
  const stored = await admin.find(`/api/v1/models/model?id=${encodeURIComponent(id)}`, modelRecord);
  await admin.call(stored ? "/api/v1/models/model/update" : "/api/v1/models/create", anything, {
    id,
    name: model.name,
    is_active: stored?.is_active ?? true,
    meta: {
      ...stored?.meta,
      description: model.description,
      suggestion_prompts: stored?.meta.suggestion_prompts ?? (isTable ? SUGGESTIONS : []),
      capabilities: {
        ...stored?.meta.capabilities,
        file_upload: true,
        status_updates: true,
        memory: false,
        file_context: false,
        builtin_tools: false,
        vision: true,
        web_search: true,
        citations: true,
        image_generation: false,
        code_interpreter: false,
      },
    },
    // A seat's <think> tag would otherwise break out of its fold. With "legacy" function calling, Open WebUI would
    // search the web by itself, before anyone has agreed to the query.
    params: { ...stored?.params, reasoning_tags: false, function_calling: "native" },
    ...(!stored && { access_grants: isTable ? [EVERYONE] : [] }),
  });
  return id;
}

/** What `doctor` needs. `taskModel` is another model that writes titles and follow-ups, and so reads the replies. */
export async function inspectWebui(
  access: WebuiAccess,
): Promise<{ installed: boolean; outdated?: string; taskModel?: string }> {
  const admin = await signIn(access);
  const outdated = await checkVersion(admin);
  const pipe = await admin.find(FUNCTION, functionRecord);
  const tasks = await admin.call("/api/v1/tasks/config", z.object({ TASK_MODEL_EXTERNAL: z.string().nullish() }));
  const taskModel = tasks.TASK_MODEL_EXTERNAL;
  return {
    installed: pipe?.is_active ?? false,
    ...(outdated && { outdated }),
    ...(taskModel && !taskModel.startsWith(`${FUNCTION_ID}.`) && { taskModel }),
  };
}
