import type { Command } from "commander";
import { typed } from "../../../../base/invocation.js";
import { ensureHome, homePath } from "../../../../base/paths.js";

async function init(): Promise<void> {
  const { initVault, vaultHasKey, vaultIsOn } = await import("../../../../audit/vault.js");
  const { keyPaths } = await import("../../../../audit/paths.js");
  const { readPassphrase } = await import("../passphrase.js");
  const home = ensureHome();
  const key = keyPaths(home).vaultIdentity;
  if (await vaultIsOn(home)) {
    console.log(`The vault is on already. Its key and passphrase are unchanged: ${key}`);
    return;
  }
  const recipient = await initVault(home, await readPassphrase({ isNew: !(await vaultHasKey(home)) }));
  console.log(`The vault is on. New rounds are encrypted to ${recipient}.
Back up ${key} and remember the passphrase: without both, nobody can read them.
Earlier rounds stay in plain text, and Open WebUI keeps its own plain copy of every chat.`);
}

async function list(): Promise<void> {
  const { openArchive } = await import("../../../../audit/archive.js");
  const { vaultIsOn } = await import("../../../../audit/vault.js");
  const home = homePath();
  const listings = await openArchive({ home }).list();
  const encrypted = listings.filter((listing) => listing.encrypted);
  for (const { id, opened, sealed, summary } of encrypted) {
    console.log([id, opened, sealed ? "sealed  " : "unsealed", summary.status ?? ""].join("  ").trimEnd());
  }
  for (const { id, damage } of listings) if (damage) console.error(`Round ${id} cannot be listed. ${damage}`);
  if (!(await vaultIsOn(home))) console.error(`The vault is off. "${typed("vault init")}" turns it on.`);
  else if (encrypted.length === 0) console.error("The vault holds no rounds yet.");
}

async function open(id: string): Promise<void> {
  const { openArchive } = await import("../../../../audit/archive.js");
  const unlocking = (await import("../unlocking.js")).createUnlocking();
  const archive = openArchive({ home: homePath() });
  const { lines } = await unlocking((passphrase) => archive.read(id, passphrase));
  for (const line of lines) console.log(JSON.stringify(line));
}

export function register(program: Command): void {
  const vault = program.command("vault").description("Keep records encrypted under a passphrase");
  vault.command("init").description("Make the vault's key, and encrypt every new round").action(init);
  vault.command("list").description("List the encrypted rounds; needs no passphrase").action(list);
  vault
    .command("open")
    .description("Print a round's record, decrypted, as JSON lines")
    .argument("<id>", "the round's id")
    .action(open);
}
