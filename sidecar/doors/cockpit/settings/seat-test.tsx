import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { TestResult } from "../../http/settings/seats.js";
import { post } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button } from "../parts/controls.js";
import { SETTINGS } from "./form.js";

/** `change` is the form as it stands, saved or not. A browser seat must be saved, since its sign-in is kept by its key. */
export function SeatTest({ change, isBrowser }: { change: { key?: string }; isBrowser: boolean }): VNode {
  const { run, busy, problem, dismiss } = useAction();
  const [result, setResult] = useState<TestResult>();
  const [waiting, setWaiting] = useState("");
  useEffect(() => {
    setResult(undefined);
    dismiss();
  }, [JSON.stringify(change)]);
  function ask(action: string, body: object, words: string): void {
    setResult(undefined);
    setWaiting(words);
    void run(async () => setResult(await post(`${SETTINGS}/seat/${action}`, body)));
  }
  const signIn = (): void =>
    ask("sign-in", { key: change.key }, "Sign in, in the window that opens on the machine where Round Table runs.");
  return (
    <div class="stack">
      <div class="row">
        {isBrowser && (
          <Button off={busy} onClick={signIn}>
            Sign in
          </Button>
        )}
        <Button off={busy} onClick={() => ask("test", change, "Waiting for an answer…")}>
          Test
        </Button>
        <span class="soft">{isBrowser ? "Opens its page, and sends nothing." : "Asks it to say hello."}</span>
      </div>
      <div role="status">
        {busy && <p class="notice">{waiting}</p>}
        {result && (
          <p class={result.ok ? "notice good" : "notice bad"}>
            <b>{result.ok ? "It works." : "It does not work yet."}</b> {result.text}
          </p>
        )}
      </div>
      <Alert problem={problem} />
    </div>
  );
}
