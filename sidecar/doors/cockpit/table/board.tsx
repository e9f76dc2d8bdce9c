import type { VNode } from "preact";
import type { RoundView, SeatView } from "../../../present/view.js";
import { Mark } from "../parts/mark.js";
import { Arms, livery } from "../parts/shield.js";
import { roundPage } from "../route.js";
import { toneOf } from "../words.js";
import { arc, at, point, RADIUS, spoke, trace, wedge } from "./geometry.js";

/** As on the table at Winchester. */
const INLAYS = 24;
const CROWN = "M-11-28l-2-11 7 4.5L0-42l6 7.5 7-4.5-2 11q-11-2.5-22 0Z";
const ORBIT_GAP = 14;

interface Seating {
  view: RoundView;
  seats: readonly SeatView[];
}

const angleOf = (seats: readonly SeatView[], key: string): number =>
  seats.findIndex((seat) => seat.key === key) / seats.length;

function Wood(): VNode {
  return (
    <g>
      <radialGradient id="wood">
        <stop offset="0.35" stop-color="#1e2b49" />
        <stop offset="1" stop-color="#101828" />
      </radialGradient>
      <radialGradient id="light" gradientUnits="userSpaceOnUse" cx="0" cy="0" r={RADIUS.rim}>
        <stop offset="0.4" stop-color="#f3cd7c" stop-opacity="0" />
        <stop offset="1" stop-color="#f3cd7c" stop-opacity="0.36" />
      </radialGradient>
      <circle class="rim" r={RADIUS.rim + 11} />
      <circle class="band" r={RADIUS.rim + 5.5} pathLength="180" />
      <circle class="top" r={RADIUS.rim} fill="url(#wood)" />
      {Array.from({ length: INLAYS / 2 }, (_, index) => (
        <path key={index} class="inlay" d={wedge((2 * index - 0.5) / INLAYS, (2 * index + 0.5) / INLAYS)} />
      ))}
    </g>
  );
}

/** A seat's share of the table: lit while it speaks, and edged with its disposition. */
function Place({ view, seats, seat }: Seating & { seat: SeatView }): VNode {
  const angle = angleOf(seats, seat.key);
  const half = Math.min(0.125, 0.5 / seats.length);
  const [from, to] = [angle - half + 0.006, angle + half - 0.006];
  const disposition = view.ledger.find((row) => row.seat === seat.key)?.disposition ?? "";
  const active = seat.state === "speaking" || seat.state === "awaited";
  return (
    <g>
      {!active && toneOf(disposition) !== "plain" && <path class={`tint ${toneOf(disposition)}`} d={wedge(from, to)} />}
      {active && <path class="lit" d={wedge(from, to)} fill="url(#light)" />}
      {seat.state === "speaking" && <path class="current" d={spoke(angle, RADIUS.budget, RADIUS.hub)} />}
      <path class={`stance ${active ? "live" : toneOf(disposition)}`} d={arc(from, to, RADIUS.budget)} />
    </g>
  );
}

/** Each statement lies before its author, and a line runs to it from every seat that supports it. */
function Support({ view, seats }: Seating): VNode {
  const laid = view.statements.map((statement) => {
    const own = view.statements.filter(({ seat }) => seat === statement.seat);
    const step = Math.min(0.029, 0.8 / seats.length / own.length);
    const shift = (own.indexOf(statement) - (own.length - 1) / 2) * step;
    return { ...statement, angle: angleOf(seats, statement.seat) + shift };
  });
  const backed = laid.filter(({ supporters }) => supporters.length > 0);
  const gap = Math.min(ORBIT_GAP, (RADIUS.orbits - RADIUS.hub - 12) / Math.max(1, backed.length));
  // A line leaves beside the seat's own letter, so that it is not taken to start there.
  const start = (key: string): number => angleOf(seats, key) + (laid.some(({ seat }) => seat === key) ? 0.021 : 0);
  const forMotion = view.ledger.filter(({ supports }) => supports.includes(`motion v${view.versions.length}`));
  const knot = (key: string): VNode => (
    <circle class="knot" r="3" transform={`translate(${at(start(key), RADIUS.budget - 8)})`} />
  );
  return (
    <g>
      {forMotion.map(({ seat }) => (
        <g key={seat} style={livery(view, seat)}>
          <path class="trace" pathLength="1" d={spoke(start(seat), RADIUS.budget - 8, RADIUS.hub)} />
          {knot(seat)}
        </g>
      ))}
      {backed.flatMap(({ letter, seat, angle, supporters }, index) =>
        supporters.map((key) => (
          <g key={`${letter} ${key}`} style={livery(view, seat)}>
            <path class="trace" pathLength="1" d={trace(start(key), angle, RADIUS.orbits - gap * (index + 0.8))} />
            {knot(key)}
          </g>
        )),
      )}
      {laid.map(({ letter, seat, angle, supporters, ownSupport }) => (
        <g
          key={letter}
          class={supporters.length > 0 || ownSupport ? "letter backed" : "letter"}
          style={livery(view, seat)}
          transform={`translate(${at(angle, RADIUS.letters)})`}
        >
          <circle r="13" />
          <text y="4.5">{letter}</text>
        </g>
      ))}
    </g>
  );
}

function Sitter({ view, seats, seat, chosen }: Seating & { seat: SeatView; chosen: boolean }): VNode {
  const { x, y } = point(angleOf(seats, seat.key), RADIUS.shields);
  const away = seat.presence === "SLEEPING" || seat.state === "failed" || !view.seats.includes(seat);

  return (
    <a href={roundPage(view.id, "seats", seat.key)} tabindex={-1}>
      <g
        class={`sitter ${seat.state} ${away ? "away" : ""}`}
        transform={`translate(${x} ${y}) scale(${seats.length > 11 ? 0.78 : 1})`}
      >
        {chosen && <circle class="chosen" r="33" />}
        {seat.state === "speaking" && <circle class="ripple" r="30" />}
        <Arms view={view} seat={seat.key} />

        {seat.chair && <path class="crown" d={CROWN} />}
      </g>
    </a>
  );
}

/** The picture alone. All that it shows is also said in the labels and the ledger. */
export function Board({ view, seats, chosen }: Seating & { chosen?: string }): VNode {
  return (
    <svg class="board" viewBox="-260 -260 520 520" aria-hidden="true">
      <Wood />
      {seats.map((seat) => (
        <Place key={seat.key} view={view} seats={seats} seat={seat} />
      ))}
      <Support view={view} seats={seats} />
      <circle class="hub" r={RADIUS.hub} />
      <circle class="hub-ring" r={RADIUS.hub - 6} pathLength="96" />
      <g
        key={view.turns.length}
        class={view.status === "running" ? "announcing" : ""}
        transform="translate(0 -35) scale(1.05)"
      >
        <Mark />
      </g>
      {seats.map((seat) => (
        <Sitter key={seat.key} view={view} seats={seats} seat={seat} chosen={seat.key === chosen} />
      ))}
    </svg>
  );
}
