import type { VNode } from "preact";

export const OPERATOR = "operator";

/** A seat's colour and pattern come from its place here. */
interface Roster {
  seats: readonly { key: string; name: string }[];
}

const OUTLINE = "M-20-22Q0-27 20-22V0Q20 17 0 27Q-20 17-20 0Z";
/** Per pale, per chevron, per bend and a chief, so that seats differ by more than their colour. */
const DIVISIONS = [
  "M0-24.5Q10-24.5 20-22V0Q20 17 0 27Z",
  "M0-6L18 9.5Q13.5 20 0 27Q-13.5 20-18 9.5Z",
  "M-20-22L14.5 15Q9.5 22 0 27Q-20 17-20 0Z",
  "M-20-22Q0-27 20-22V-12H-20Z",
];
const HUES = [75, 250, 25, 160, 305, 205, 50, 350, 130, 275, 10, 185, 100, 230, 325, 145];

const placeOf = (view: Roster, key: string): number =>
  Math.max(
    0,
    view.seats.findIndex((seat) => seat.key === key),
  );

/** Sets the colour in which everything of one seat is drawn. */
export const livery = (view: Roster, key: string): Record<string, string> =>
  key === OPERATOR
    ? { "--hue": "260", "--chroma": "0.02" }
    : { "--hue": String(HUES[placeOf(view, key) % HUES.length]), "--chroma": "0.13" };

function monogram(view: Roster, key: string): string {
  if (key === OPERATOR) return "You";
  const letters = (name: string): string[] => [...name.replace(/[^\p{L}\p{N}]/gu, "")];
  const name = view.seats[placeOf(view, key)]?.name ?? key;
  const words = name.split(/\s+/).flatMap((word) => letters(word)[0] ?? []);
  // Two letters, so that it is never taken for a statement's letter.
  return words.length > 1
    ? `${words[0]}${words.at(-1)}`.toUpperCase()
    : letters(name)
        .slice(0, 2)
        .map((letter, index) => (index === 0 ? letter.toUpperCase() : letter))
        .join("");
}

/** A seat's arms, drawn about the origin. */
export function Arms({ view, seat }: { view: Roster; seat: string }): VNode {
  return (
    <g class="arms" style={livery(view, seat)}>
      <path class="ground" d={OUTLINE} />
      <path class="division" d={DIVISIONS[placeOf(view, seat) % DIVISIONS.length]} />
      <path class="edge" d={OUTLINE} />
      <text y="6" class={seat === OPERATOR ? "smaller" : undefined}>
        {monogram(view, seat)}
      </text>
    </g>
  );
}

export function Shield({ view, seat }: { view: Roster; seat: string }): VNode {
  return (
    <svg class="shield" viewBox="-22 -27 44 56" aria-hidden="true">
      <Arms view={view} seat={seat} />
    </svg>
  );
}
