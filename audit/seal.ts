import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject, sign, verify } from "node:crypto";
import { Refusal } from "../base/refusal.js";
import type { Disk } from "./disk.js";
import { asUtf8, type Tip } from "./line.js";
import { keyPaths } from "./paths.js";

export interface SealKey {
  privateKey: KeyObject;
  /** The 32 bytes of the public key, in base64url. */
  publicKey: string;
}

export interface Seal extends Tip {
  key: string;
}

const SIGNATURE_FIELD = /,"signature":"([0-9a-f]{128})"\}$/;
const TRANSCRIPT_FOOTER = /^Sealed at line (\d+), SHA-256 `([0-9a-f]{64})`/gm;

export async function readSealKey(home: string, disk: Disk): Promise<SealKey | undefined> {
  const path = keyPaths(home).seal;
  const pem = await disk.read(path);
  if (!pem) return undefined;
  try {
    const privateKey = createPrivateKey(asUtf8(pem).bytes);
    const { crv, x } = createPublicKey(privateKey).export({ format: "jwk" });
    if (crv === "Ed25519" && x) return { privateKey, publicKey: x };
  } catch {
    // Refused below, like a key of another kind.
  }
  throw new Refusal(
    "invalid",
    `${path} is not an Ed25519 key. Restore it from a backup, or move it away to get a new one.`,
  );
}

/** Of several processes that make the first key at once, one wins and all use its key. */
export async function ensureSealKey(home: string, disk: Disk): Promise<SealKey> {
  const existing = await readSealKey(home, disk);
  if (existing) return existing;
  const path = keyPaths(home).seal;
  const { privateKey } = generateKeyPairSync("ed25519");
  await disk.writeOnce(path, privateKey.export({ type: "pkcs8", format: "pem" }).toString());
  const made = await readSealKey(home, disk);
  if (!made) throw new Refusal("unavailable", `Cannot make the key ${path}. If that is a broken link, remove it.`);
  return made;
}

/** Adds a last field to a line of JSON: the signature of the line as it was. */
export function signLine(json: string, { privateKey }: SealKey): string {
  return `${json.slice(0, -1)},"signature":"${sign(null, Buffer.from(json), privateKey).toString("hex")}"}`;
}

export function isSignedBy(line: Buffer, key: string): boolean {
  const field = SIGNATURE_FIELD.exec(line.toString("latin1"));
  if (!field?.[1]) return false;
  const signed = Buffer.concat([line.subarray(0, field.index), Buffer.from("}")]);
  try {
    const publicKey = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: key } });
    return verify(null, signed, publicKey, Buffer.from(field[1], "hex"));
  } catch {
    return false;
  }
}

export function withSealNamed(transcript: string, seal: Seal): string {
  return `${transcript.trimEnd()}\n\n---\n\nSealed at line ${seal.seq}, SHA-256 \`${seal.hash}\`, with key \`${seal.key}\`.\n`;
}

/** The last mention counts, since a seat's words earlier in the transcript can look like one. */
export function sealNamedIn(transcript: Buffer): Tip | undefined {
  const footer = [...asUtf8(transcript).bytes.toString().matchAll(TRANSCRIPT_FOOTER)].at(-1);
  return footer?.[2] ? { seq: Number(footer[1]), hash: footer[2] } : undefined;
}
