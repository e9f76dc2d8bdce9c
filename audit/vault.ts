import { Refusal } from "../base/refusal.js";
import type { Disk } from "./disk.js";
import { asUtf8 } from "./line.js";
import { localDisk } from "./local-disk.js";
import { keyPaths } from "./paths.js";

/** Makes one age message, in base64. */
export type Encrypt = (text: string) => Promise<string>;
export type Decrypt = (message: string) => Promise<string>;

/** Loading age takes a while, and most homes have no vault. */
const loadAge = (): Promise<typeof import("age-encryption")> => import("age-encryption");

async function readKeyFile(path: string, disk: Disk): Promise<string | undefined> {
  const file = await disk.read(path);
  return file && asUtf8(file).bytes.toString().replaceAll("\r\n", "\n").trim();
}

export async function vaultIsOn(home: string, disk: Disk = localDisk): Promise<boolean> {
  return (await disk.stat(keyPaths(home).vaultRecipient)) !== undefined;
}

/** True also while the vault is off, if its key is still there. */
export async function vaultHasKey(home: string, disk: Disk = localDisk): Promise<boolean> {
  return (await disk.stat(keyPaths(home).vaultIdentity)) !== undefined;
}

async function unwrapIdentity(home: string, passphrase: string | undefined, disk: Disk): Promise<string> {
  const path = keyPaths(home).vaultIdentity;
  const wrapped = await readKeyFile(path, disk);
  if (wrapped === undefined) throw new Refusal("not_found", `The vault's key is missing. Put it back at ${path}.`);
  if (!passphrase) {
    const mend = "Give the passphrase to the roundtable command in a terminal, never in a chat";
    throw new Refusal("locked", `This round is in the vault. ${mend}.`);
  }
  const age = await loadAge();
  const decrypter = new age.Decrypter();
  decrypter.addPassphrase(passphrase);
  try {
    return (await decrypter.decrypt(age.armor.decode(wrapped), "text")).trim();
  } catch (error) {
    if (error instanceof Error && error.message.startsWith("no identity matched")) {
      throw new Refusal("locked", "That is the wrong passphrase for the vault. Nothing was changed.");
    }
    throw new Refusal("invalid", `The vault's key ${path} is damaged. Restore it from a backup.`);
  }
}

async function makeIdentity(path: string, passphrase: string, workFactor: number, disk: Disk): Promise<string> {
  const age = await loadAge();
  const identity = await age.generateX25519Identity();
  const encrypter = new age.Encrypter();
  encrypter.setPassphrase(passphrase);
  encrypter.setScryptWorkFactor(workFactor);
  if (await disk.writeOnce(path, age.armor.encode(await encrypter.encrypt(`${identity}\n`)))) return identity;
  throw new Refusal(
    "conflict",
    "Another command has just made the vault's key, with its own passphrase. That key is kept.",
  );
}

/**
 * Turns the vault on, and gives its public key. A key that exists is never replaced: it is used again if the
 * passphrase opens it. `workFactor` is scrypt's, as a power of two.
 */
export async function initVault(
  home: string,
  passphrase: string,
  { disk = localDisk, workFactor = 18 }: { disk?: Disk; workFactor?: number } = {},
): Promise<string> {
  if (await vaultIsOn(home, disk)) throw new Refusal("conflict", "The vault is on already. Its key is kept.");
  if (!passphrase.trim()) throw new Refusal("invalid", "The passphrase is empty. Choose one of several words.");
  const paths = keyPaths(home);
  const identity = (await vaultHasKey(home, disk))
    ? await unwrapIdentity(home, passphrase, disk)
    : await makeIdentity(paths.vaultIdentity, passphrase, workFactor, disk);
  const recipient = await (await loadAge()).identityToRecipient(identity);
  // Written last, so that nothing is ever encrypted to a key that is not safely on disk.
  await disk.writeOnce(paths.vaultRecipient, `${recipient}\n`);
  return recipient;
}

async function encryptingTo(recipient: string): Promise<Encrypt> {
  const encrypter = new (await loadAge()).Encrypter();
  encrypter.addRecipient(recipient);
  return async (text) => Buffer.from(await encrypter.encrypt(text)).toString("base64");
}

/** Undefined while the vault is off. A damaged public key is refused, rather than taken to mean plain text. */
export async function vaultEncryption(home: string, disk: Disk): Promise<Encrypt | undefined> {
  const path = keyPaths(home).vaultRecipient;
  const recipient = await readKeyFile(path, disk);
  if (recipient === undefined) return undefined;
  return encryptingTo(recipient).catch(() => {
    throw new Refusal("invalid", `${path} is damaged. Delete it, then run "roundtable vault init" to write it again.`);
  });
}

export async function unlockVault(
  home: string,
  passphrase: string | undefined,
  disk: Disk,
): Promise<{ encrypt: Encrypt; decrypt: Decrypt }> {
  const identity = await unwrapIdentity(home, passphrase, disk);
  const age = await loadAge();
  const decrypter = new age.Decrypter();
  decrypter.addIdentity(identity);
  return {
    encrypt: await encryptingTo(await age.identityToRecipient(identity)),
    decrypt: (message) => decrypter.decrypt(Buffer.from(message, "base64"), "text"),
  };
}
