import { counted } from "../../base/text.js";

interface Holders {
  rounds: readonly object[];
  unsearched: number;
}

export const REMOVAL_WARNING =
  "Its record, transcript and attached files are erased for good. Copies in a chat, a backup or at a provider stay.";

const vaultWarning = ({ unsearched }: Holders): string[] =>
  unsearched > 0 ? [`${counted(unsearched, "round")} in the vault could not be checked.`] : [];

const stillHold = ({ rounds }: Holders, what: string): string[] =>
  rounds.length > 0 ? [`${what} is still in ${counted(rounds.length, "round")}:`] : [];

/** What to say after a round was removed. The last sentence leads to the list of `rounds`, if there are any. */
export const afterRemoval = (removal: Holders & { removed: string; notes: readonly string[] }): string[] => [
  `Round ${removal.removed} is removed.`,
  ...removal.notes.map((source) => `The chair's memory still has "${source}", which you can forget.`),
  ...vaultWarning(removal),
  ...stillHold(removal, "What a follow-up quoted of it"),
];

/** The same, after a note was forgotten. */
export const afterForgetting = (holders: Holders): string[] => [
  ...vaultWarning(holders),
  ...stillHold(holders, "What the chair recalled of it"),
];
