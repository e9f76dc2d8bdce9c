import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createRedactor, REDACTED } from "../../../base/redaction/redact.js";

// Made up, and put together here so that secret scanners do not take them for real ones.
const filler = (length) => "q7Zx2Lm9Rt4Vb8Kc3Nw6".repeat(20).slice(0, length);
const KNOWN = ["correct horse battery", "https://agent.example/a2a?code=Zq81", 'pa"ss\\word', "f00dfeedcafe"];
const KEYS = [
  `sk-${filler(48)}`,
  `sk-${"a".repeat(32)}`,
  `sk-proj-${filler(160)}`,
  `sk-ant-api03-${filler(40)}_${filler(50)}-AA`,
  `ghp_${filler(36)}`,
  `github_pat_${filler(22)}_${filler(59)}`,
  `AKIA${filler(16).toUpperCase()}`,
  `AIza${filler(35)}`,
  `ya29.${filler(90)}`,
  `xoxb-1234567890-${filler(24)}`,
  `hf_${filler(34)}`,
  `sk_live_${filler(24)}`,
  `eyJ${filler(33)}.eyJ${filler(200)}.${filler(43)}`,
  `AGE-SECRET-KEY-1${filler(58).toUpperCase()}`,
];
const PEM = generateKeyPairSync("ec", { namedCurve: "P-256" })
  .privateKey.export({ type: "pkcs8", format: "pem" })
  .trim();
const IN_CONTEXT = [
  ["https://api.telegram.org/bot123456789:", `AA${filler(33)}`, "/getMe"],
  ["Authorization: Bearer ", `${filler(30)}.${filler(80)}==`, ". Next"],
  ['"authorization": "Basic ', filler(24), '"'],
  ["postgres://admin:", "p@ss!w0rd", "@db.example/app"],
  ["redis://:", "hunter2", "@cache"],
  ["https://hooks.slack.com/services/", `T0AB12/B0CD34/${filler(24)}`, " posts"],
  ["aws_secret_access_key = ", `${"wJalrXUtnF/".repeat(3)}EXAMPLE`, "\n"],
  ['MY_API_KEY="', filler(32), '"'],
];
const ORDINARY = [
  "The bearer responsibilities, and das Bearer Authentifizierungsverfahren.",
  "postgres://app:$(DB_PASSWORD)@db, mysql://app:%DB_PASS%@db, amqp://app:YOUR_PASSWORD@mq, redis://:$redis_pass@c",
  "password = pbkdf2_sha256_v2_hash(raw); token = sha256B64x2Url3Of(raw); secret: aes256_sha512_v2_key",
  "https://example.com/sk-hynix-hbm3e-supply-deal-2025",
  "A risk-averse, task-oriented-planning-approach uses sk-learn-compatible-estimators.",
  "The bearer of bad news; Bearer authentication/authorization; Bearer YOUR_ACCESS_TOKEN_HERE.",
  "from huggingface_hub import hf_hub_download; token = encodeBase64UrlSafe2(value)",
  'if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) return parse(pem);',
  "A key file starts with -----BEGIN RSA PRIVATE KEY----- and goes on in base64.",
  `-----BEGIN PUBLIC KEY-----\n${filler(64)}\n-----END PUBLIC KEY-----`,
  "http://localhost:8080/a@b, git@example.org:me/repo.git, postgres://user:password@host, https://u:$PASS@host",
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8, id 123e4567-e89b-12d3-a456-426614174000, ASIA and AI 🙂",
  'api_key = os.environ["OPENAI_API_KEY"]; password: process.env.DATABASE_PASSWORD',
];

const redactor = createRedactor(KNOWN);
const clean = (text) => redactor.redact(text).text;

function streamed(text, sizes) {
  const stream = redactor.stream();
  let output = "";
  for (let start = 0, turn = 0; start < text.length; turn += 1) {
    const size = sizes[turn % sizes.length];
    output += stream.push(text.slice(start, start + size));
    start += size;
  }
  return output + stream.end();
}

describe("redact", () => {
  it.each([...KEYS, ...KNOWN, PEM].map((secret, index) => [index, secret]))("removes secret %i", (_index, secret) => {
    expect(redactor.redact(`Use ${secret}. Thanks\n`)).toEqual({ text: `Use ${REDACTED}. Thanks\n`, count: 1 });
    expect(streamed(`Use ${secret}. Thanks\n`, [1])).toBe(`Use ${REDACTED}. Thanks\n`);
    expect(JSON.parse(clean(JSON.stringify({ text: `Key:\n${secret}`, n: 1 })))).toEqual({
      text: `Key:\n${REDACTED}`,
      n: 1,
    });
  });

  it.each(IN_CONTEXT)("removes what follows %s", (before, secret, after) => {
    expect(clean(before + secret + after)).toBe(before + REDACTED + after);
    expect(streamed(before + secret + after, [1])).toBe(before + REDACTED + after);
  });

  it.each(ORDINARY)("leaves alone: %s", (text) => {
    expect(redactor.redact(text)).toEqual({ text, count: 0 });
  });

  it("follows a private key however it is laid out, and no further", () => {
    const lines = PEM.split("\n");
    const headed = [lines[0], "Proc-Type: 4,ENCRYPTED", "DEK-Info: AES-128-CBC,0A1B", "", ...lines.slice(1)];
    for (const key of [
      lines.join("\r\n"),
      lines.join(" "),
      lines.join("\n> "),
      lines.join('\\n" +\n  "'),
      headed.join("\n"),
    ]) {
      expect(clean(`${key}\nDone\n`)).toBe(`${REDACTED}\nDone\n`);
    }
    expect(clean(`${lines.slice(0, 3).join("\n")}\n\nIs this key safe?`)).toBe(`${REDACTED}\n\nIs this key safe?`);
    expect(clean(`${lines.slice(0, 2).join("\n")}\n${lines[2].slice(0, 9)}`)).toBe(REDACTED);
  });

  it("finds a known value in a URL, and ignores stand-in keys that are ordinary words", () => {
    expect(clean(`?next=${encodeURIComponent(KNOWN[1])}&a=1`)).toBe(`?next=${REDACTED}&a=1`);
    const text = "ollama and lm-studio";
    expect(createRedactor(["", "ollama", "lm-studio"]).redact(text).text).toBe(text);
  });

  it("passes ordinary words on at once, and holds only what may become a secret", () => {
    const stream = redactor.stream();
    for (const word of ["The", " ask", " is", " 1234567", " skilled", " guests", ",", " Bearer", "\n", "日本語"]) {
      expect(stream.push(word)).toBe(word);
    }
    expect(stream.push(" see sk")).toBe(" see ");
    expect(stream.push("y")).toBe("sky");
  });

  it("gets through a long text of near misses, and through a secret without end", () => {
    for (const unit of [
      "sk-",
      "eyJ-",
      "://a:",
      "Bearer ",
      "token=",
      "-----BEGIN PRIVATE KEY----- ",
      "correct horse ",
    ]) {
      const text = unit.repeat(20_000 / unit.length);
      expect(streamed(text, [997])).toBe(clean(text));
    }
    expect(streamed(`sk-${"a".repeat(200_000)}`, [50])).toBe(REDACTED);
  });
});

describe("on any mixture of secrets, parts of secrets and prose", () => {
  const whole = fc.constantFrom(...KEYS, ...KNOWN, PEM, ...IN_CONTEXT.flat(), ...ORDINARY, REDACTED);
  const part = fc.tuple(whole, fc.nat(70)).map(([text, length]) => text.slice(0, length));
  const glue = fc.constantFrom(" ", "\n", '"', "\\", "\f", "-", ".", "@", ":", "é");
  const texts = fc.array(fc.oneof(whole, part, glue), { maxLength: 12 }).map((parts) => parts.join(""));
  const settings = { seed: 7, numRuns: 600 };

  it("any chunking equals the whole", () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
    fc.assert(
      fc.property(texts, sizes, (text, cuts) => streamed(text, cuts) === clean(text)),
      settings,
    );
  });

  it("a second pass finds nothing", () => {
    fc.assert(
      fc.property(texts, (text) => redactor.redact(clean(text)).count === 0),
      settings,
    );
  });

  it("no known value is left", () => {
    fc.assert(
      fc.property(texts, (text) => KNOWN.every((value) => !clean(text).includes(value))),
      settings,
    );
  });

  it("JSON stays JSON, with the same fields", () => {
    const property = fc.property(texts, texts, (first, second) => {
      expect(Object.keys(JSON.parse(clean(JSON.stringify({ first, second }))))).toEqual(["first", "second"]);
    });
    fc.assert(property, settings);
    expect(JSON.parse(clean(JSON.stringify("\f00dfeedcafe")))).toContain(REDACTED);
  });
});
