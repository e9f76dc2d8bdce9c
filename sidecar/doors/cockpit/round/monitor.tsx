import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { nameOf } from "../../../present/labels.js";
import { useTitle } from "../hooks.js";
import { Alert } from "../parts/controls.js";
import { useRound } from "./context.js";
import { SeatPanel } from "./seat.js";

const NEAR_END_PX = 80;

/** One seat's stream in a window of its own. It keeps to the end, unless the reader has scrolled back. */
export function Monitor({ seat, connection }: { seat: string; connection?: string }): VNode {
  const { view } = useRound();
  const atEnd = useRef(true);
  useTitle(nameOf(view, seat));
  useEffect(() => {
    const note = (): void => {
      atEnd.current = scrollY + innerHeight > document.documentElement.scrollHeight - NEAR_END_PX;
    };
    addEventListener("scroll", note);
    return () => removeEventListener("scroll", note);
  }, []);
  useLayoutEffect(() => {
    if (atEnd.current) scrollTo(0, document.documentElement.scrollHeight);
  });
  return (
    <div class="page monitor stack">
      <h1 class="eyebrow">
        {view.table_name} · {view.phase}
      </h1>
      <SeatPanel seatKey={seat} monitor />
      <Alert problem={connection} />
    </div>
  );
}
