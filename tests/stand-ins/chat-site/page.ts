// The stand-in's page script.
import { createEditor, withBackslashes } from "./editor.js";
import { LAYOUTS, type Phase } from "./layouts.js";
import type { PageSetup, Step, Submission } from "./scenario.js";

const setup: PageSetup = JSON.parse(document.body.dataset.setup!);
const layout = LAYOUTS[setup.layout];
const isChatGpt = setup.layout === "shell" || setup.layout === "classic";
const labels = setup.chinese ? { send: "发送提示", stop: "停止" } : { send: "Send", stop: "Stop" };
const find = (css: string) => document.querySelector<HTMLElement>(css)!;
const asHtml = (text: string) => Object.assign(document.createElement("div"), { textContent: text }).innerHTML;
const tell = (event: string) => fetch(`/events/${event}`, { method: "POST" });

const chat: Omit<Submission, "text"> = {
  temporary: !setup.noTemporary && /temporary-chat=true|incognito/.test(location.search),
  personalized: isChatGpt,
  mode: setup.workMode ? "Work" : "Chat",
};
const stopping = new AbortController();
let editor: ReturnType<typeof createEditor>;

function drawBar(menuOpen = false) {
  const state = setup.layout === "shell" ? "aria-pressed" : "aria-checked";
  const modes = ["Chat", "Work"].map(
    (mode) => `<button class="mode" ${state}="${mode === chat.mode}">${mode}</button>`,
  );
  const memory = chat.personalized
    ? '<button class="memory-menu" aria-haspopup="menu">Personalized</button>'
    : "<p>This chat will ignore memory, plugins, and custom instructions</p>";
  const menu = '<div role="menuitemradio" class="unpersonalize"><b>Unpersonalized</b><span>no memory</span></div>';
  const temporary = isChatGpt
    ? `<button aria-label="Turn off temporary chat">Temporary</button>${memory}${menuOpen ? menu : ""}`
    : '<button aria-label="Exit incognito">x</button> <span>Incognito chat</span>';
  find("#bar").innerHTML = (isChatGpt ? modes.join("") : "") + (chat.temporary ? temporary : "");
  find("chat-window").classList.toggle("is-temporary-chat", chat.temporary);
}

function announce({ banner, dialog }: Pick<Step, "banner" | "dialog">) {
  const lines = (text: string) => text.replace(/.+/g, "<div>$&</div>");
  if (banner) find("#banner").innerHTML = `<aside role="alert">${lines(banner)}<button>Retry</button></aside>`;
  if (dialog)
    find("#modal").innerHTML = `<div role="dialog">${lines(dialog)}<button class="close">Got it</button></div>`;
}

function onChange(text: string): string {
  const tooLong = text.length > (setup.refuseAbove ?? Infinity);
  localStorage.setItem("draft", text);
  find("#action").innerHTML = text.trim() ? layout.send(labels.send) : "";
  if (text.length > (setup.attachAbove ?? Infinity)) find("#files").innerHTML = layout.attachment;
  if (tooLong) {
    find("#action button").toggleAttribute("disabled", true);
    announce({ banner: "Your message will exceed the length limit for this chat." });
  }
  return setup.smartQuotes ? text.replaceAll('"', "”") : text;
}

async function send() {
  void tell("send");
  if (setup.deafSend) return;
  const typed = (setup.leak ?? "") + (setup.layout === "shell" ? editor.markdown() : editor.text());
  const text = setup.escapes ? withBackslashes(typed) : typed;
  editor.clear();
  onChange("");
  find("#thread").insertAdjacentHTML("afterbegin", layout.exchange);
  find(".user-slot").innerHTML = layout.user(asHtml(text));
  if (isChatGpt) history.pushState(null, "", "/c/WEB:1");
  drawAnswer("", "starting");

  const body = JSON.stringify({ text, ...chat });
  const response = await fetch("/conversation", { method: "POST", body, signal: stopping.signal });
  let pending = "";
  for await (const piece of response.body!.pipeThrough(new TextDecoderStream())) {
    const lines = (pending + piece).split("\n");
    pending = lines.pop()!;
    for (const line of lines) takeStep(JSON.parse(line));
  }
}

let written = "";
let writing = "";

function takeStep(step: Step) {
  if (step.thinking) written += layout.thinking(step.thinking);
  if (step.worked) [written, writing] = [written + writing + layout.worked, ""];
  if (step.html) writing = layout.body(step.html);
  if (step.button) writing += `<button>${step.button}</button>`;
  if (step.finish && isChatGpt) history.replaceState(null, "", "/c/5f0c6a52-3a1b-4a57-9d0e-6f1f4b0f7c11");
  if (setup.unmountsPrompt) find(".user-slot").innerHTML = "";
  announce(step);
  const prefer = '<button class="prefer" data-testid="paragen-prefer-response-button">I prefer this response</button>';
  const choice = step.choice?.map((html) => `<section>${layout.body(html)}${prefer}</section>`).join("");
  drawAnswer(written + (choice ?? writing), step.finish ? "finished" : step.pause ? "paused" : "busy");
  void fetch("/bounds", { method: "POST", body: JSON.stringify([screenX, screenY, outerWidth, outerHeight]) });
}

function drawAnswer(blocks: string, phase: Phase) {
  find(".answer-slot").innerHTML = layout.answer(blocks, phase);
  const action = phase === "busy" || phase === "starting" ? layout.stop(labels.stop) : "";
  if (!action || !find('#action [type="button"]')) find("#action").innerHTML = action;
}

const CLICKS: Record<string, (target: Element) => void> = {
  ".sign-in": () => location.assign("/auth/login"),
  ".mode": (target) => {
    if (setup.workMode !== "stuck") chat.mode = target.textContent as Submission["mode"];
    drawBar();
  },
  ".temporary-switch": () => {
    chat.temporary = !chat.temporary && !setup.noTemporary;
    drawBar();
  },
  ".memory-menu": () => drawBar(true),
  ".unpersonalize": () => {
    chat.personalized = false;
    drawBar();
  },
  ".close": () => find("#modal").replaceChildren(),
  ".prefer": (target) => drawAnswer(target.previousElementSibling!.outerHTML, "finished"),
  '#action [type="button"]': () => {
    void tell("stop");
    stopping.abort();
    drawAnswer(written + writing, "finished");
  },
};

function mountEditor() {
  const draft = setup.draft ?? localStorage.getItem("draft") ?? "";
  const attributes = setup.redesigned ? { "data-new-composer": "" } : layout.editor;
  find("#editor").replaceChildren();
  editor = createEditor(find("#editor"), { attributes, draft, onChange, onEnter: send });
  if (setup.redesigned) find(".ProseMirror").classList.remove("ProseMirror");
  onChange(draft);
}

// Every page has the traps that healthy pages have: a chat titled like a limit, a hidden cached chat, and the
// challenge service in an unseen frame.
const cached = `<div data-app-shell-active-page="false" style="height:0;overflow:hidden">
  ${layout.answer(layout.body("An answer from yesterday."), "finished")}</div>`;
document.body.innerHTML = `
  <nav><b>${document.title}</b><a href="/">Usage limit reached: Something went wrong</a></nav>
  <header>${setup.signedIn ? layout.account : layout.guest}</header>
  <chat-window><div id="bar"></div><div id="thread"></div><div id="banner"></div>
    <form ${layout.form}><div id="files"></div><div id="editor"><textarea id="pending-home-input"></textarea></div><div id="action"></div></form>
  </chat-window>${setup.layout === "shell" ? cached : ""}
  <div id="modal"></div><iframe hidden src="/challenges.cloudflare.com/challenge-platform/"></iframe>`;
drawBar();
announce(setup);
if (setup.onboarding) {
  find("#modal").innerHTML =
    '<div data-testid="modal-temporary-chat-onboarding">Temporary chat <button class="close">Continue</button></div>';
}
find("form").addEventListener("submit", (event) => {
  event.preventDefault();
  void send();
});
find("form").addEventListener("paste", async ({ clipboardData }) => {
  for (const file of setup.noUploads ? [] : [...clipboardData!.files]) {
    const data = btoa(String.fromCharCode(...new Uint8Array(await file.arrayBuffer())));
    chat.images = [...(chat.images ?? []), { media_type: file.type, data }];
    find("#files").insertAdjacentHTML("beforeend", layout.attachment);
  }
});
document.addEventListener("click", (event) => {
  for (const [css, act] of Object.entries(CLICKS)) {
    const target = (event.target as Element).closest(css);
    if (target) return act(target);
  }
});
if (setup.lateEditor) setTimeout(mountEditor, 1000);
else mountEditor();
