import type { VNode } from "preact";
import type { RoundRequest } from "../../../clerk/request.js";
import type { RoundView } from "../../../present/view.js";
import { post, query, roundPath } from "../api.js";
import { useAction } from "../hooks.js";
import { Alert, Button } from "../parts/controls.js";
import { OPERATOR } from "../parts/shield.js";
import { goTo, roundPage } from "../route.js";
import { convened, requestOf } from "../setup/draft.js";
import { useRound } from "./context.js";

/** The form is lost on a reload, and the round then stands in for it. A preparation cannot: it hands on a summons. */
function requestFor(view: RoundView): RoundRequest | undefined {
  const { id, procedure, form, step, budget, deliverable } = view;
  const draft = convened.get(id);
  if (draft) return { ...requestOf(draft), offer: undefined };
  if (procedure === "preparation") return undefined;
  const seats = view.seats.flatMap(({ key, chair }) => (key === OPERATOR || chair ? [] : key));
  const depth = procedure === "round" && form === "question" ? view.depth : undefined;
  return { from: id, procedure, seats, depth, step, budget, deliverable };
}

/** The links in the question. Agreeing to them convenes the round again, with their pages, and closes this one. */
export function LinkOffer(): VNode | null {
  const { view } = useRound();
  const { run, busy, problem } = useAction();
  const urls = view.offer?.urls ?? [];
  if (urls.length === 0) return null;
  const request = requestFor(view);
  const fetchPages = async (): Promise<void> => {
    const { id } = await post<RoundView>("/api/rounds", { ...request, urls });
    const draft = convened.get(view.id);
    if (draft) convened.set(id, draft);
    goTo(roundPage(id));
    // Refused, and rightly, if the round has been sent meanwhile.
    await post(`${roundPath(view.id)}/commands${query({ seen: String(view.version) })}`, { type: "close" });
  };
  return (
    <div class="notice stack">
      <p>“Send it” leaves {urls.join(", ")} unread.</p>
      {request && (
        <div class="row">
          <Button off={busy} onClick={() => run(fetchPages)}>
            {urls.length > 1 ? "Read the links" : "Read the link"}
          </Button>
          <span class="soft">This fetches {urls.length > 1 ? "them" : "it"} now, for every seat to read.</span>
        </div>
      )}
      <Alert problem={problem} />
    </div>
  );
}
