// The markup of each site, as far as public sources describe it. This runs in the stand-in's page.

export type LayoutName = "shell" | "classic" | "claude" | "gemini";
export type Phase = "starting" | "busy" | "paused" | "finished";

export interface Layout {
  account: string;
  guest: string;
  form: string;
  editor: Record<string, string>;
  send(label: string): string;
  stop(label: string): string;
  attachment: string;
  /** Holds an element of class `user-slot` and one of class `answer-slot`. */
  exchange: string;
  user(html: string): string;
  /** `blocks` are already wrapped by `body`, `thinking` or `worked`. */
  answer(blocks: string, phase: Phase): string;
  body(html: string): string;
  thinking(html: string): string;
  /** What parts a preamble from the answer. */
  worked: string;
}

const SLOTS = '<div class="user-slot"></div><div class="answer-slot"></div>';
const ACTIONS = '<div class="turn-action-controls"><button>Copy</button></div>';
const COPY = '<button data-testid="copy-turn-action-button">Copy</button>';
const LOG_IN = '<button data-testid="login-button" class="sign-in">Log in</button>';
const FILE = '<div>Pasted text <button type="button" aria-label="Remove file">x</button></div>';

export const LAYOUTS: Record<LayoutName, Layout> = {
  shell: {
    account: '<button aria-label="Open profile menu">Account</button>',
    guest: LOG_IN,
    form: "data-chatgpt-composer",
    editor: { "data-composer-markdown": "", role: "textbox" },
    send: (label) => `<button type="submit" aria-label="${label}">↑</button>`,
    stop: (label) => `<button type="button" aria-label="${label}">■</button>`,
    attachment: FILE,
    exchange: `<div data-turn-key="1">${SLOTS}</div>`,
    user: (html) =>
      `<div data-chatgpt-search-unit-key="1:user"><div data-user-message-bubble>${html}</div></div>${ACTIONS}`,
    answer: (blocks, phase) =>
      `<div data-talvt-turn-state="${phase === "finished" ? "complete" : phase === "busy" ? "in_progress" : ""}">
        <div data-chatgpt-search-unit-key="1:assistant"><h4 class="sr-only">ChatGPT said:</h4>${blocks}</div>
        ${phase === "finished" ? ACTIONS : ""}</div>`,
    body: (html) => `<div data-markdown-text-style="assistant-message">${html}</div>`,
    thinking: (html) => `<div>Thinking${html}</div>`,
    worked: "<button>Worked for 12s</button>",
  },
  classic: {
    account: '<button data-testid="accounts-profile-button">Account</button>',
    guest: LOG_IN,
    form: "",
    editor: { id: "prompt-textarea" },
    send: (label) => `<button type="submit" data-testid="send-button" aria-label="${label}">↑</button>`,
    stop: (label) => `<button type="button" data-testid="stop-button" aria-label="${label}">■</button>`,
    attachment: FILE,
    exchange: SLOTS,
    user: (html) =>
      `<article data-testid="conversation-turn-1"><div data-message-author-role="user">${html}</div>${COPY}</article>`,
    answer: (blocks, phase) =>
      `<article data-testid="conversation-turn-2"><div data-message-author-role="assistant">${blocks}</div>
        ${phase === "starting" ? '<span class="loading-shimmer">Thinking</span>' : ""}${phase === "finished" ? COPY : ""}</article>`,
    body: (html) => `<div class="markdown">${html}</div>`,
    thinking: (html) => `<div class="markdown">${html}</div>`,
    worked: "<span>Thought for 12s</span>",
  },
  claude: {
    account: '<button data-testid="user-menu-button">Account</button>',
    guest: "",
    form: "",
    editor: { "data-testid": "chat-input" },
    send: (label) => `<button type="submit" data-testid="chat-input-send" aria-label="${label} message">↑</button>`,
    stop: (label) => `<button type="button" data-testid="chat-input-stop" aria-label="${label} response">■</button>`,
    attachment: '<div data-testid="file-thumbnail">PASTED</div>',
    exchange: SLOTS,
    user: (html) =>
      `<div data-testid="transcript-row" data-perf-row="human"><div data-testid="user-message"><div data-cds="Prose">${html}</div></div></div>
       <div data-sent-bubble-preview><div data-testid="user-message"></div></div>`,
    answer: (blocks, phase) =>
      `<div data-testid="transcript-row" data-perf-row="assistant"><div data-testid="assistant-message"
        ${phase === "busy" || phase === "finished" ? `data-is-streaming="${phase === "busy"}"` : ""}>${blocks}</div></div>`,
    body: (html) => `<div data-cds="Prose"><div class="standard-markdown">${html}</div></div>`,
    thinking: (html) => `<div data-cds="TurnStatus"><div data-cds="Prose">${html}</div></div>`,
    worked: '<div data-cds="TurnStatus">Searched the web</div>',
  },
  gemini: {
    account: '<temp-chat-button><button class="temporary-switch">Temporary chat</button></temp-chat-button>',
    guest: '<a href="/accounts.google.com/signin">Sign in</a>',
    form: "",
    editor: { class: "ql-editor", role: "textbox" },
    send: (label) => `<button type="submit" class="send-button" aria-label="${label}">↑</button>`,
    stop: (label) => `<button type="button" class="send-button stop" aria-label="${label}">■</button>`,
    attachment: "",
    exchange: SLOTS,
    user: (html) => `<user-query><span class="cdk-visually-hidden">You said</span>${html}</user-query>`,
    answer: (blocks, phase) =>
      `<model-response>${blocks}<div class="response-footer ${phase === "finished" ? "complete" : ""}"><button>Copy</button></div></model-response>`,
    body: (html) => `<message-content>${html}</message-content>`,
    thinking: (html) => `<model-thoughts><message-content>${html}</message-content></model-thoughts>`,
    worked: "",
  },
};
