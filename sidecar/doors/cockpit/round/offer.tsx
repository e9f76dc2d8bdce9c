import type { VNode } from "preact";
import type { RoundView } from "../../../present/view.js";
import { post } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button } from "../parts/controls.js";
import { goTo, roundPage } from "../route.js";
import { convened, requestOf } from "../setup/draft.js";
import { useRound } from "./context.js";

/** The links in the form's question. Agreeing to them convenes the same form again, with their pages. */
export function LinkOffer(): VNode | null {
  const { view } = useRound();
  const { run, busy, problem } = useAction();
  const draft = convened.get(view.id);
  const urls = view.offer?.urls ?? [];
  if (!draft || urls.length === 0) return null;
  const fetchPages = async (): Promise<void> => {
    const { id } = await post<RoundView>("/api/rounds", { ...requestOf(draft), offer: undefined, urls });
    convened.set(id, draft);
    goTo(roundPage(id));
  };
  return (
    <div class="notice stack">
      <p>If you agree, these are fetched, for every seat to read: {urls.join(", ")}</p>
      <div class="row">
        <Button off={busy} onClick={() => run(fetchPages)}>
          {urls.length > 1 ? "Read the links" : "Read the link"}
        </Button>
      </div>
      <Alert problem={problem} />
    </div>
  );
}
