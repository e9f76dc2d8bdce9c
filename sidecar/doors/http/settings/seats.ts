import { z } from "zod";
import { Refusal } from "../../../../base/refusal.js";
import { type ListedModel, listModels } from "../../../adapters/seats/list-models.js";
import { SHORTEST_SECRET, withoutSecrets } from "../../../adapters/seats/secrets.js";
import { openSeat, seatEnvironment, withStoredKey } from "../../../app/seats.js";
import type { Services } from "../../../app/services.js";
import { type KnownModel, knownModel } from "../../../config/catalogue.js";
import { rosterOf } from "../../../config/cross-check.js";
import type { Draft, Editor } from "../../../config/editor.js";
import { keyAddressOf, readKeys, type StoredKeys, storeKey } from "../../../config/keys.js";
import type { SeatSettings } from "../../../config/seats.js";

const TEST_PROMPT = "Say hello in one short sentence.";
const TEST_SECONDS = 180;
/** Someone is watching, so a busy server is reported instead of waited for. */
const RETRY_MS = 500;
const NOT_A_KEY = "holds a space or a character that no key has. Copy it again";

const fields = z.record(z.string(), z.json()).optional();
export const changeSchema = z.strictObject({ key: z.string().max(40).optional(), was: fields, now: fields });

export const seatChangeSchema = changeSchema.extend({
  /** A key to store for the seat's address. Null forgets the one that is stored. */
  api_key: z
    .string()
    .trim()
    .max(8192)
    .regex(/^[\x21-\x7e]+$/, NOT_A_KEY)
    .nullish(),
});

type SeatChange = z.infer<typeof seatChangeSchema>;

export interface ModelChoice extends ListedModel {
  known?: KnownModel;
}

export interface TestResult {
  ok: boolean;
  /** The reply, or the cause and the mend. */
  text: string;
}

/** What the page does with a seat. All but `save` work on the form as it stands, and keep nothing. */
export class SeatActions {
  constructor(
    private readonly services: Services,
    private readonly editor: Editor,
  ) {}

  save(change: SeatChange): string {
    if (!change.now) this.checkUnseated(change.key ?? "");
    const draft = this.editor.draft("seats", change);
    const settings = draft.config.seats[draft.key];
    const address = settings && keyAddressOf(settings);
    if (change.api_key && !address) throw new Refusal("invalid", "This kind of seat takes no key here.");
    this.editor.save(draft);
    if (address && change.api_key !== undefined) storeKey(this.services.home, address, change.api_key ?? undefined);
    return draft.key;
  }

  async models(change: SeatChange): Promise<ModelChoice[]> {
    const { settings, keys, config } = this.drafted({ ...change, now: { ...change.now, model: "any" } });
    const keyed = withStoredKey(settings, keys, this.services.env);
    const listed = await listModels(keyed.settings, { env: keyed.env, trustedHosts: config.trusted_hosts });
    return listed.map((model) => ({ ...model, known: knownModel({ ...settings, model: model.id } as SeatSettings) }));
  }

  /** Sends one fixed line, outside any round. */
  async test(change: SeatChange, gone: AbortSignal): Promise<TestResult> {
    const { home, env } = this.services;
    const typed = change.api_key ?? "";
    const clean = (text: string): string =>
      withoutSecrets(this.services.redactor.redact(text).text, typed.length >= SHORTEST_SECRET ? [typed] : []);
    const { key, settings, keys, config } = this.drafted(change);
    if (settings.kind === "browser") {
      const { checkSite } = await import("../../../adapters/seats/browser/check-site.js");
      const { problems } = await checkSite(settings, seatEnvironment(key, this.services));
      return { ok: problems.length === 0, text: problems.join(" ") || "Its page is ready. Nothing was sent." };
    }
    const seat = await openSeat(key, settings, { home, config, env }, keys);
    const deadline = AbortSignal.timeout(TEST_SECONDS * 1000);
    const signal = AbortSignal.any([gone, deadline]);
    try {
      const { problem } = await seat.inspect(signal);
      if (problem) return { ok: false, text: clean(problem) };
      const reply = await seat.call(
        { messages: [{ role: "user", content: TEST_PROMPT }], maxTokens: 200 },
        { signal, deadline: performance.now() + RETRY_MS, report: () => undefined },
      );
      const late = `It gave no answer within ${TEST_SECONDS} seconds.`;
      const text = reply.ok ? reply.text : deadline.aborted ? late : reply.message;
      return { ok: reply.ok, text: clean(text).slice(0, 1000) };
    } finally {
      await seat.close?.();
    }
  }

  /** Opens a browser seat's window, and resolves once the user has signed in there. */
  async signIn(key: string): Promise<TestResult> {
    const { seats } = this.services.config;
    const settings = Object.hasOwn(seats, key) ? seats[key] : undefined;
    if (settings?.kind !== "browser") throw new Refusal("not_found", `There is no browser seat "${key}".`);
    const { login } = await import("../../../adapters/seats/browser/login.js");
    return { ok: true, text: await login(settings, seatEnvironment(key, this.services), () => undefined) };
  }

  private drafted(change: SeatChange): Draft & { settings: SeatSettings; keys: StoredKeys } {
    const draft = this.editor.draft("seats", change);
    const settings = draft.config.seats[draft.key];
    if (!settings) throw new Refusal("invalid", "Describe the seat first.");
    const typed = change.api_key ? { [keyAddressOf(settings) ?? "none"]: change.api_key } : {};
    return { ...draft, settings, keys: { ...readKeys(this.services.home), ...typed } };
  }

  private checkUnseated(key: string): void {
    const { tables, seats } = this.services.config;
    const [name, table] = Object.entries(tables).find(([, table]) => rosterOf(table).includes(key)) ?? [];
    if (!table) return;
    const where = `${seats[key]?.name ?? key} sits at the table "${table.name ?? name}"`;
    throw new Refusal("conflict", `${where}. Take it off that table first.`);
  }
}
