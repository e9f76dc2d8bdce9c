import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { RoundView } from "../../../present/view.js";
import type { Command } from "../../../protocol/commands.js";
import type { Action } from "../hooks.js";

export interface Round extends Action {
  view: RoundView;
  /** Says whether the command was taken. If not, the page says why. */
  send(command: Command): Promise<boolean>;
  can(command: Command["type"]): boolean;
}

export const RoundContext = createContext<Round | undefined>(undefined);

export function useRound(): Round {
  const round = useContext(RoundContext);
  if (!round) throw new Error("This part belongs on a round's page.");
  return round;
}

/** Rulings, corrections and releases are taken only then. */
export const isAtRest = ({ status }: RoundView): boolean => !["preflight", "running", "closed"].includes(status);
