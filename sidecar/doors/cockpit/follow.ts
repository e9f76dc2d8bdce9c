import { EventSourceParserStream } from "eventsource-parser/stream";
import { useEffect, useState } from "preact/hooks";
import type { RoundView } from "../../present/view.js";
import type { Frame, Growth } from "../http/cockpit/frames.js";
import { Problem, request, UNREACHABLE } from "./api.js";

const RETRY_MS = 1000;
/** A sidecar that stays away for an hour has been stopped. Coming back to the page tries afresh. */
const MOST_RETRIES = 3600;

export interface Followed {
  view?: RoundView;
  problem?: { code: string; message: string };
}

type News = Frame | Required<Pick<Followed, "problem">>;

function grown(view: RoundView, growth: readonly Growth[]): RoundView {
  const turns = view.turns.map((turn) => {
    const added = growth.find((each) => each.turn === turn.turn);
    if (!added) return turn;
    const { answer = "", reasoning = "" } = turn.live ?? {};
    return {
      ...turn,
      live: { answer: answer + added.answer, reasoning: reasoning + added.reasoning, notice: added.notice },
    };
  });
  return { ...view, turns };
}

function after({ view }: Followed, news: News): Followed {
  if ("problem" in news) return { view, problem: news.problem };
  return "view" in news ? news : { view: view && grown(view, news.growth) };
}

async function stream(id: string, signal: AbortSignal, tell: (news: News) => void): Promise<void> {
  for (let retries = 0; retries < MOST_RETRIES && !signal.aborted; retries++) {
    let problem = new Problem("unreachable", UNREACHABLE);
    try {
      const { body } = await request(`/cockpit/rounds/${encodeURIComponent(id)}/frames`, { signal });
      const write = ({ data }: { data: string }): void => {
        retries = 0;
        tell(JSON.parse(data));
      };
      const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
      await events?.pipeTo(new WritableStream({ write }));
    } catch (error) {
      if (error instanceof Problem) problem = error;
    }
    if (signal.aborted) return;
    tell({ problem: { code: problem.code, message: problem.message } });
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * A browser allows six connections to one server, and a table may have sixteen monitor windows. So of all the pages
 * that show a round, only the one that holds its lock reads the stream, and it passes on what it hears.
 */
function follow(id: string, signal: AbortSignal, show: (followed: Followed) => void): void {
  const channel = new BroadcastChannel(`round ${id}`);
  let followed: Followed = {};
  let leads = false;
  const hear = (news: News): void => {
    if (signal.aborted || ("growth" in news && !followed.view)) return;
    followed = after(followed, news);
    show(followed);
    if (leads) channel.postMessage(news);
  };
  channel.onmessage = ({ data }: MessageEvent<News | "joined">) => {
    if (data !== "joined") {
      if (!leads) hear(data);
    } else if (leads) {
      const { view, problem } = followed;
      if (view) channel.postMessage({ view });
      if (problem) channel.postMessage({ problem });
    }
  };
  signal.addEventListener("abort", () => channel.close());
  // Locks exist only on loopback or over HTTPS. Elsewhere each page reads for itself.
  if (!isSecureContext) channel.onmessage = null;
  const lead = (): Promise<void> => {
    leads = true;
    return stream(id, signal, hear);
  };
  channel.postMessage("joined");
  const leading = isSecureContext ? navigator.locks.request(`round ${id}`, { signal }, lead) : lead();
  leading.catch((error: unknown) => {
    if (!signal.aborted) throw error;
  });
}

/** The round as it stands, kept up to date while the page can be seen. */
export function useFollowed(id: string): Followed {
  const [followed, show] = useState<Followed>({});
  useEffect(() => {
    let seen = new AbortController();
    const begin = (): void => {
      seen.abort();
      seen = new AbortController();
      if (!document.hidden)
        follow(id, seen.signal, (next) => show(({ view }) => ({ ...next, view: next.view ?? view })));
    };
    begin();
    document.addEventListener("visibilitychange", begin);
    return () => {
      document.removeEventListener("visibilitychange", begin);
      seen.abort();
    };
  }, [id]);
  return followed;
}
