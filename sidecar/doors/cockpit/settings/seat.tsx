import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ProviderChoice } from "../../http/settings/providers.js";
import type { ModelChoice } from "../../http/settings/seats.js";
import type { SeatEntry } from "../../http/settings/view.js";
import { post } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button, Check, Fold } from "../parts/controls.js";
import { priceWords } from "./facts.js";
import { BACK, type Editing, EntryForm, Heading, Input, SETTINGS, Select, settingsPage, useEntry } from "./form.js";
import { SeatDetails } from "./seat-details.js";
import { SeatTest } from "./seat-test.js";
import { WebuiSignIn } from "./webui-sign-in.js";

const LISTING_KINDS = ["ollama", "openai", "anthropic", "open-webui"];
const NAME_LENGTH = 60;

interface Source {
  saved?: SeatEntry;
  provider?: ProviderChoice;
}

interface KeyProps extends Source {
  /** Null stands for "forget the stored one". */
  typed: string | null;
  isMoved: boolean;
  onInput(key: string | null): void;
  onDone(): void;
}

function KeyField({ saved, provider, typed, isMoved, onInput, onDone }: KeyProps): VNode {
  const variable = saved?.keyIn && "variable" in saved.keyIn ? saved.keyIn.variable : undefined;
  if (variable) return <p class="soft">Its key comes from the environment variable {variable}.</p>;
  const isStored = !isMoved && Boolean(saved?.keyIn ?? provider?.hasKey);
  const hint = isStored
    ? "There is a key already, which every seat at this address shares. Paste another to replace it."
    : "It stays on this machine, goes only to this address, and is never shown again.";
  const label = provider?.needsKey || saved?.keyIn || saved?.lacksKey ? "Key" : "Key, if it needs one";
  return (
    <div class="stack tight">
      <Input label={label} hint={hint} type="password" value={typed ?? ""} onInput={onInput} onDone={onDone} />
      {isStored && saved && (
        <Check checked={typed === null} onChange={(forget) => onInput(forget ? null : "")}>
          Forget the stored key
        </Check>
      )}
    </div>
  );
}

/** Picked from the server's own list, or typed where there is no list. */
function ModelField({ set, text, models }: Editing & { models?: ModelChoice[] }): VNode {
  const [model, name] = [text("model"), text("name")];
  function choose(id: string): void {
    const nameOf = (chosen: string): string =>
      (models?.find((each) => each.id === chosen)?.name ?? chosen).slice(0, NAME_LENGTH);
    const isNamedByModel = !name || name === nameOf(model);
    set({ model: id || undefined, ...(isNamedByModel && { name: nameOf(id) || undefined }) });
  }
  if (!models?.length) return <Input label="Model" required value={model} onInput={choose} />;
  const options = models.map(({ id, name }): [string, string] => [id, name === id ? id : `${name} (${id})`]);
  if (!models.some(({ id }) => id === model)) options.unshift([model, model || `Choose one of ${models.length}`]);
  return <Select label="Model" required value={model} options={options} onChange={choose} />;
}

export function SeatForm({ saved, provider }: Source): VNode {
  const editing = useEntry(saved, provider?.fields ?? {});
  const { entry, set, text } = editing;
  const [key, setKey] = useState<string | null>("");
  const [models, setModels] = useState<ModelChoice[]>();
  const [signedIn, setSignedIn] = useState<{ url: string; notices: string[] }>();
  const listing = useAction();

  const kind = text("kind");
  const first = saved?.fields ?? provider?.fields ?? {};
  const isMoved = entry.now.url !== first.url;
  const hasKey = (!isMoved && Boolean(saved?.keyIn ?? provider?.hasKey)) || signedIn?.url === text("url");
  const hasList = LISTING_KINDS.includes(kind);
  const extra = { api_key: key === null ? null : key.trim() || undefined };
  const known =
    models?.find(({ id }) => id === text("model"))?.known ??
    (entry.now.model === first.model ? saved?.known : undefined);
  const list = (): Promise<boolean> =>
    listing.run(async () => {
      setModels((await post<{ models: ModelChoice[] }>(`${SETTINGS}/seat/models`, { ...entry, ...extra })).models);
    });
  useEffect(() => {
    if (provider && hasList && first.url !== "" && (hasKey || !provider.needsKey)) void list();
  }, []);

  function onSignedIn(notices: string[]): void {
    setSignedIn({ url: text("url"), notices });
    void list();
  }
  const signIn = <WebuiSignIn url={text("url")} onSignedIn={onSignedIn} />;
  const next = ({ key }: { key: string }): string =>
    kind === "browser" && !saved ? settingsPage("seat", key) : settingsPage();
  return (
    <div class="page narrow settings stack loose">
      <Heading eyebrow={BACK}>{saved?.name ?? `A new seat: ${provider?.name}`}</Heading>
      <EntryForm noun="seat" entry={entry} extra={extra} onSaved={next}>
        <div class="card stack">
          {provider?.caution && <p class="notice warn">{provider.caution}</p>}
          {hasList && ("url" in first || kind === "ollama") && (
            <Input
              label="Address"
              hint={saved?.keyIn && isMoved ? "Its key does not go with it to another address." : undefined}
              type="url"
              required={"url" in first}
              placeholder={kind === "openai" ? "https://example.com/v1" : "http://127.0.0.1:11434"}
              value={text("url")}
              onInput={(url) => set({ url: url.trim() || undefined })}
            />
          )}
          {kind === "open-webui" && (hasKey ? <Fold title="Signed in. Sign in again">{signIn}</Fold> : signIn)}
          {signedIn?.notices.map((notice) => (
            <p key={notice} class="notice warn verbatim">
              {notice}
            </p>
          ))}
          {hasList && kind !== "open-webui" && (kind !== "ollama" || isMoved || hasKey) && (
            <KeyField {...{ saved, provider, isMoved }} typed={key} onInput={setKey} onDone={list} />
          )}
          {hasList && (
            <div class="stack tight">
              <ModelField {...editing} models={models} />
              <div class="row">
                <Button kind="link" off={listing.busy} onClick={list}>
                  {listing.busy ? "Asking for its models…" : models ? "List its models again" : "List its models"}
                </Button>
                {models?.length === 0 && <span class="soft">It lists none.</span>}
              </div>
              {known && (
                <p class="soft">
                  Holds {known.context_tokens.toLocaleString()} tokens{known.vision && ", and sees pictures"}. List
                  price in US dollars: {priceWords(known.price)}.
                </p>
              )}
              <Alert problem={listing.problem} />
            </div>
          )}
          <Input label="Name at the table" value={text("name")} onInput={(name) => set({ name: name || undefined })} />
          <SeatDetails {...editing} known={known} />
          {!hasList && !provider && kind !== "browser" && kind !== "relay" && (
            <p class="soft">The rest of this seat is set in roundtable.yaml.</p>
          )}
          {kind !== "relay" && (kind !== "browser" || saved) && (
            <SeatTest change={{ ...entry, ...extra }} isBrowser={kind === "browser"} />
          )}
        </div>
      </EntryForm>
    </div>
  );
}
