import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../../base/refusal.js";
import { get } from "./api.js";

export interface Loaded<T> {
  value?: T;
  problem?: string;
}

/** What a path gives, read again whenever `edition` changes. The last value stays on show meanwhile. */
export function useLoaded<T>(path: string | undefined, edition?: unknown): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let current = true;
    if (path === undefined) setLoaded({});
    else
      get<T>(path).then(
        (value) => current && setLoaded({ value }),
        (error: unknown) => current && setLoaded({ problem: messageOf(error) }),
      );
    return () => {
      current = false;
    };
  }, [path, edition]);
  return loaded;
}

export interface Action {
  busy: boolean;
  problem?: string;
  /** Says whether the work succeeded. */
  run(work: () => Promise<unknown>): Promise<boolean>;
  dismiss(): void;
}

export function useAction(): Action {
  const [running, setRunning] = useState(0);
  const [problem, setProblem] = useState<string>();
  async function run(work: () => Promise<unknown>): Promise<boolean> {
    setRunning((count) => count + 1);
    setProblem(undefined);
    try {
      await work();
      return true;
    } catch (error) {
      setProblem(messageOf(error));
      return false;
    } finally {
      setRunning((count) => count - 1);
    }
  }
  return { busy: running > 0, problem, run, dismiss: () => setProblem(undefined) };
}

/** In this page's memory alone: a draft may be private, or belong to a round in the vault. */
const drafts = new Map<string, unknown>();

/** State that outlasts its component, so that a draft is still there when its form comes back. `undefined` drops it. */
export function useDraft<T>(key: string, initial: T): [T, (value: T | undefined) => void] {
  const [, show] = useState({});
  function keep(value: T | undefined): void {
    if (value === undefined) drafts.delete(key);
    else drafts.set(key, value);
    show({});
  }
  return [drafts.has(key) ? (drafts.get(key) as T) : initial, keep];
}

/** The time, renewed at each interval. With none, the clock rests. */
export function useNow(intervalMs: number | undefined): number {
  const [, tick] = useState(0);
  useEffect(() => {
    if (intervalMs === undefined) return;
    const timer = setInterval(() => tick((count) => count + 1), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return Date.now();
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Round Table`;
  }, [title]);
}
