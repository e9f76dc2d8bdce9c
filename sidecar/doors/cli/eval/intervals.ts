/** The normal quantile for 95%, two-sided. */
const Z = 1.959964;

export type Interval = [low: number, high: number];

/** Wilson's score interval for a share. */
export function shareInterval(hits: number, trials: number): Interval {
  const centre = hits + Z ** 2 / 2;
  const reach = Z * Math.sqrt((hits * (trials - hits)) / trials + Z ** 2 / 4);
  const scale = trials + Z ** 2;
  return [hits === 0 ? 0 : (centre - reach) / scale, hits === trials ? 1 : (centre + reach) / scale];
}

/**
 * Bonett and Price's interval for the difference of two shares measured on the same trials. `won` and `lost` count the
 * trials on which they differ. One is added to each, which keeps a short lucky run from passing for a gain.
 */
export function pairedInterval(won: number, lost: number, trials: number): Interval {
  const size = trials + 2;
  const centre = (won - lost) / size;
  const reach = Z * Math.sqrt(((won + lost + 2) / size - centre ** 2) / size);
  return [Math.max(-1, centre - reach), Math.min(1, centre + reach)];
}
