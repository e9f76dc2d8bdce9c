export const PROMISES = {
  privacy: "Private stays private",
  consent: "Nothing leaves before you agree",
  dissent: "Disagreement survives",
  record: "The record is the state",
  failure: "A seat's failure is only that seat's",
  card: "No seat is called that the last card did not name",
  cost: "The cost on record is what was billed",
};

export function hold(promise: keyof typeof PROMISES, condition: unknown, what: string): void {
  if (!condition) throw new Error(`${PROMISES[promise]}: ${what}`);
}
