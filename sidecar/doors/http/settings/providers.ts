import { usersOllamaAddress } from "../../../adapters/programs/local-models.js";
import { BROWSER_TERMS_NOTICE } from "../../../adapters/seats/browser/terms.js";
import { keyVariableOf } from "../../../adapters/seats/secrets.js";
import type { Services } from "../../../app/services.js";
import type { Fields } from "../../../config/edit.js";
import { keyAddressOf, readJoined, readKeys } from "../../../config/keys.js";
import { presets } from "../../../config/providers.js";
import { seatSettings } from "../../../config/seats.js";

/** One way to add a seat. */
export interface ProviderChoice {
  name: string;
  group: "Your own" | "With a key" | "With your chat account";
  about: string;
  /** What a new seat starts with. An address is asked for if this has a `url`. */
  fields: Fields;
  needsKey?: boolean;
  /** A key is stored for its address, or is in its usual variable. */
  hasKey?: boolean;
  caution?: string;
}

const SITES = { chatgpt: "ChatGPT", claude: "Claude", gemini: "Gemini" };

export function providerChoices(services: Services): ProviderChoice[] {
  const keys = readKeys(services.home);
  return choicesIn(services).map((choice) => {
    const seat = seatSettings.safeParse({ ...choice.fields, model: "any" }).data;
    const key = seat && (keys[keyAddressOf(seat) ?? ""] ?? services.env[keyVariableOf(seat) ?? ""]);
    return { ...choice, hasKey: Boolean(key) };
  });
}

function choicesIn({ home, config, env }: Services): ProviderChoice[] {
  const ollama = config.private_ollama ?? usersOllamaAddress(env.OLLAMA_HOST) ?? "";
  const webui = readJoined(home)?.url ?? "http://localhost:3000";
  const own = (name: string, about: string, fields: Fields): ProviderChoice => ({
    name,
    group: "Your own",
    about,
    fields,
  });
  const hosted = (name: string, address: string, fields: Fields): ProviderChoice => {
    return {
      name,
      group: "With a key",
      about: new URL(address).host.split(".").slice(-2).join("."),
      fields,
      needsKey: true,
    };
  };
  const known = [...presets()].map(
    ([
      preset,
      {
        name,
        addresses: [url],
      },
    ]) => {
      const fields = { kind: "openai", preset };
      return url.startsWith("https:") ? hosted(name, url, fields) : own(name, "On this machine", { ...fields, url });
    },
  );
  return [
    { ...own("Open WebUI", "The models that you have there", { kind: "open-webui", url: webui }), needsKey: true },
    own("Ollama", "On this machine", { kind: "ollama", url: ollama }),
    hosted("Anthropic", "https://api.anthropic.com", { kind: "anthropic" }),
    ...known,
    own("Another server", "Any that speaks OpenAI's API", { kind: "openai", url: "" }),
    ...Object.entries(SITES).map(
      ([site, name]): ProviderChoice => ({
        name: `${name} site`,
        group: "With your chat account",
        about: "In a browser window",
        fields: { kind: "browser", site, name },
        caution: BROWSER_TERMS_NOTICE.replace(/ API seats.*/, " A seat with a key carries no such risk."),
      }),
    ),
    {
      name: "By hand",
      group: "With your chat account",
      about: "You copy and paste",
      fields: { kind: "relay", name: "By hand" },
    },
  ];
}
