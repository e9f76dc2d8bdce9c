import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { post } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button } from "../parts/controls.js";
import { Input, SETTINGS } from "./form.js";

export function WebuiSignIn({ url, onSignedIn }: { url: string; onSignedIn(notices: string[]): void }): VNode {
  const [email, setEmail] = useState("");
  const [password, setPassword] = useState("");
  const { run, busy, problem } = useAction();
  async function signIn(): Promise<void> {
    const login = email.trim() ? { email: email.trim(), password } : { key: password.trim() };
    const { notices } = await post<{ notices: string[] }>(`${SETTINGS}/open-webui`, { url, login });
    setPassword("");
    onSignedIn(notices);
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    if (!busy) void run(signIn);
  }
  return (
    <fieldset class="stack" onKeyDown={onKeyDown}>
      <legend class="soft">Sign in as its administrator. That also puts your tables in its list of models.</legend>
      <Input label="Email" type="email" value={email} onInput={setEmail} />
      <Input
        label="Password"
        hint="It is used once and not kept. With no email, paste an API key of Open WebUI here."
        type="password"
        value={password}
        onInput={setPassword}
      />
      <Alert problem={problem} />
      <div class="row">
        <Button off={busy} onClick={() => run(signIn)}>
          {busy ? "Signing in…" : "Sign in to Open WebUI"}
        </Button>
      </div>
    </fieldset>
  );
}
