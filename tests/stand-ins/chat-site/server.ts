// A stand-in for a chat site, on loopback. It is built from public descriptions of the real pages, so it shows how
// a browser seat copes with them, and cannot show that the live sites still look like this.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import type { LayoutName } from "./layouts.js";
import { escapeHtml, render } from "./render.js";
import type { Quirks, Step, Submission } from "./scenario.js";

export interface Scenario extends Quirks {
  /** The answer in Markdown, or the steps by which it appears. */
  reply?: (prompt: string) => string | Iterable<Step> | AsyncIterable<Step>;
  /** Only a browser that has signed in gets an account. */
  requiresSignIn?: boolean;
  /** Plays the person who signs in, for a window that the test cannot reach. */
  personSignsIn?: boolean;
  /** A challenge stands in front of the chat until it is passed. */
  challenge?: boolean;
}

const SITES = {
  shell: { site: "chatgpt", title: "ChatGPT", path: "/?temporary-chat=true" },
  classic: { site: "chatgpt", title: "ChatGPT", path: "/?temporary-chat=true" },
  claude: { site: "claude", title: "Claude", path: "/new?incognito" },
  gemini: { site: "gemini", title: "Gemini", path: "/app" },
};

const SIGN_IN = `<title>Sign in</title><form method="post" action="/session"><button data-testid="login-with-google">Sign in</button></form>
  <script src="/person.js"></script>`;
const PERSON = 'document.querySelector(".sign-in, [data-testid=login-with-google]")?.click();';
const CHALLENGE = `<title>Un instant…</title><iframe src="/challenges.cloudflare.com/turnstile"></iframe>
  <form method="post" action="/clearance"><button>Je suis humain</button></form>`;

let assets: Promise<string[]> | undefined;

async function bundle(): Promise<string[]> {
  const entryPoints = ["page.ts", "page.css"].map((file) => fileURLToPath(new URL(file, import.meta.url)));
  const { outputFiles } = await build({ entryPoints, bundle: true, write: false, outdir: "/" });
  return outputFiles.map((file) => file.text);
}

export class ChatSite {
  scenario: Scenario = {};
  /** What reached the model. */
  received: Submission[] = [];
  /** Each press of "send" and "stop", whatever came of it. */
  events: string[] = [];
  /** The left, top, width and height of the window that last drew an answer. */
  bounds: number[] = [];
  url = "";
  readonly site: string;
  private readonly session = `session_${randomUUID()}=1`;
  private readonly server = createServer((request, response) => void this.serve(request, response));

  private constructor(private readonly layout: LayoutName) {
    this.site = SITES[layout].site;
  }

  static async start(layout: LayoutName): Promise<ChatSite> {
    const site = new ChatSite(layout);
    assets ??= bundle();
    await Promise.all([assets, once(site.server.listen(0, "127.0.0.1"), "listening")]);
    site.url = `http://127.0.0.1:${(site.server.address() as AddressInfo).port}${SITES[layout].path}`;
    return site;
  }

  play(scenario: Scenario): void {
    Object.assign(this, { scenario, received: [], events: [] });
  }

  close(): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  private async serve(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const path = new URL(request.url!, this.url).pathname;
    const send = (type: string, body: string) =>
      response
        .writeHead(200, { "content-type": `${type}; charset=utf-8`, "content-security-policy": "script-src 'self'" })
        .end(body);
    const redirect = (location: string, headers = {}) => response.writeHead(303, { location, ...headers }).end();
    const [script, styles] = await assets!;

    if (path === "/page.js") return send("text/javascript", script);
    if (path === "/page.css") return send("text/css", styles);
    if (path === "/person.js") return send("text/javascript", this.scenario.personSignsIn ? PERSON : "");
    if (path === "/conversation") return this.answer((await json(request)) as Submission, response);
    if (path === "/session") return redirect("/", { "set-cookie": `${this.session}; Max-Age=86400; HttpOnly` });
    if (/login|signin/.test(path)) return send("text/html", SIGN_IN);
    if (path.startsWith("/events/")) this.events.push(path.slice("/events/".length));
    if (path === "/bounds") this.bounds = (await json(request)) as number[];
    if (/^\/(events|bounds|challenges|favicon)/.test(path)) return send("text/html", "");
    if (path === "/clearance") {
      this.scenario.challenge = false;
      return redirect("/");
    }
    if (this.scenario.challenge) return send("text/html", CHALLENGE);

    const signedIn = !this.scenario.requiresSignIn || !!request.headers.cookie?.includes(this.session);
    if (!signedIn && this.layout === "claude") return redirect("/login");
    const setup = escapeHtml(JSON.stringify({ ...this.scenario, layout: this.layout, signedIn }));
    return send(
      "text/html",
      `<!doctype html><title>${SITES[this.layout].title} stand-in</title><link rel="stylesheet" href="/page.css">
       <body data-setup="${setup}"><script src="/page.js"></script><script src="/person.js"></script>`,
    );
  }

  private async answer(submission: Submission, response: ServerResponse): Promise<void> {
    this.received.push(submission);
    const reply = this.scenario.reply?.(submission.text) ?? "An answer.";
    const draw = (markdown?: string) => markdown && render(this.layout, markdown);
    response.writeHead(200, { "content-type": "application/x-ndjson" });
    for await (const { text, ...step } of typeof reply === "string" ? [{ text: reply, finish: true } as Step] : reply) {
      const drawn = {
        ...step,
        html: step.html ?? draw(text),
        thinking: draw(step.thinking),
        choice: step.choice?.map(draw),
      };
      response.write(`${JSON.stringify(drawn)}\n`);
    }
    response.end();
  }
}
