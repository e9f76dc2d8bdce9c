import { join } from "node:path";

const RECORD_NAME = /^\d{4}-\d\d-\d\d-([a-z0-9]+)\.jsonl$/;

export function recordsFolder(home: string): string {
  return join(home, "audit");
}

export function recordName(id: string, opened: Date): string {
  return `${opened.toISOString().slice(0, 10)}-${id}.jsonl`;
}

/** Undefined for a file that is not named like a record. */
export function idInName(name: string): string | undefined {
  return RECORD_NAME.exec(name)?.[1];
}

/** Every file of a round, the drafts that a crash left included, is named this and a dot and more. */
export const stemOf = (recordPath: string): string => recordPath.replace(/\.jsonl$/i, "");

export const transcriptPath = (recordPath: string): string => `${stemOf(recordPath)}.md`;

export const indexPath = (recordPath: string): string => `${stemOf(recordPath)}.index`;

export function keyPaths(home: string): { seal: string; vaultIdentity: string; vaultRecipient: string } {
  const keys = join(home, "keys");
  return {
    seal: join(keys, "seal.pem"),
    vaultIdentity: join(keys, "vault.age"),
    vaultRecipient: join(keys, "vault.pub"),
  };
}
