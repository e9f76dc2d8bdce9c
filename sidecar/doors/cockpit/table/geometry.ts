/** The drawing is this large, with the table's centre as its origin. Angles are in turns, clockwise from the top. */
const STAGE = { width: 760, height: 650 };
export const RADIUS = { hub: 88, orbits: 146, letters: 161, budget: 188, rim: 197, shields: 215, labels: 247 };

export function point(angle: number, radius: number): { x: number; y: number } {
  const radians = angle * 2 * Math.PI;
  return { x: Number((Math.sin(radians) * radius).toFixed(2)), y: Number((-Math.cos(radians) * radius).toFixed(2)) };
}

export function at(angle: number, radius: number): string {
  const { x, y } = point(angle, radius);
  return `${x} ${y}`;
}

/** Goes on from `from` to `to`, which are at most half a turn apart. */
const along = (from: number, to: number, radius: number): string =>
  `A${radius} ${radius} 0 0 ${Number(to > from)} ${at(to, radius)}`;

export const arc = (from: number, to: number, radius: number): string =>
  `M${at(from, radius)}${along(from, to, radius)}`;

export const wedge = (from: number, to: number): string =>
  `${arc(from, to, RADIUS.rim)}L${at(to, RADIUS.hub)}${along(to, from, RADIUS.hub)}Z`;

export const spoke = (angle: number, outer: number, inner: number): string =>
  `M${at(angle, outer)}L${at(angle, inner)}`;

/** In from a seat to an orbit, round it by the shorter way, and out to a letter, like a track on a circuit board. */
export function trace(from: number, target: number, orbit: number): string {
  const to = from + ((((target - from) % 1) + 1.5) % 1) - 0.5;
  const bend = Math.sign(to - from) * Math.min(Math.abs(to - from) / 2, 1.5 / orbit);
  const lift = orbit + 9;
  return [
    spoke(from, RADIUS.budget - 8, lift),
    `Q${at(from, orbit)} ${at(from + bend, orbit)}`,
    along(from + bend, to - bend, orbit),
    `Q${at(to, orbit)} ${at(to, lift)}L${at(to, RADIUS.letters)}`,
  ].join("");
}

/** Where a seat's label goes, so that it stands clear of the shield on whichever side of the table that is. */
export function labelPlace(angle: number, crowned: boolean): Record<string, string> {
  const { x, y } = point(angle, RADIUS.labels + (crowned ? 12 : 0));
  const outward = (value: number): number => 50 * Math.max(-1, Math.min(1, (1.35 * value) / RADIUS.labels)) - 50;
  return {
    "--left": `${50 + (100 * x) / STAGE.width}%`,
    "--top": `${50 + (100 * y) / STAGE.height}%`,
    "--shift": `${outward(x)}% ${outward(y)}%`,
  };
}
