import type { VNode } from "preact";
import type { ProviderChoice } from "../../http/settings/providers.js";
import { query } from "../api.js";
import { BACK, Heading, settingsPage } from "./form.js";

export function Providers({ providers }: { providers: ProviderChoice[] }): VNode {
  return (
    <div class="page settings stack loose">
      <Heading eyebrow={BACK}>Where is the model?</Heading>
      {[...new Set(providers.map(({ group }) => group))].map((group) => (
        <section key={group} class="stack">
          <h2 class="rule">{group}</h2>
          <ul class="providers">
            {providers
              .filter((provider) => provider.group === group)
              .map(({ name, about }) => (
                <li key={name}>
                  <a class="option" href={settingsPage("seat") + query({ provider: name })}>
                    <b>{name}</b> <span class="soft">{about}</span>
                  </a>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </div>
  );
}
