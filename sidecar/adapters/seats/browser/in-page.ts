// These functions run inside the site's page, where they arrive as source text. So each must be exported, and may
// use only its arguments, the page's globals and the others in this file. Only `write` and `paste` change the page.
import type { Image } from "../../../clerk/ports/seat.js";
import type { Control, Region, Selector, Site } from "./site-schema.js";

export type Selectors = Pick<Site, "controls" | "regions">;

export interface Sighting {
  title: string;
  /** The controls on show. `finished` counts only where it belongs to the answer. */
  controls: Control[];
  /** How many files the message box holds. */
  attachments: number;
  /** The text of each of the user's messages. */
  sent: string[];
  /** The answer as plain HTML, with none of the site's own furniture. */
  answerHtml: string;
  /** True if part of the answer is not in the page. */
  unrendered: boolean;
  /** The lines that the site itself shows, as against the conversation and its history. */
  notices: string[];
}

export interface SelectorCount {
  part: string;
  selector: Selector;
  count: number;
}

export function anyOf(site: Selectors, ...regions: Region[]): string {
  return regions.flatMap((region) => site.regions[region]).join(",") || ":not(*)";
}

export function isVisible(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  return (
    getComputedStyle(element).display === "contents" && !!element.parentElement && isVisible(element.parentElement)
  );
}

export function visible(site: Selectors, css: string): Element[] {
  const ignored = anyOf(site, "ignore");
  return [...document.querySelectorAll(css)].filter((element) => !element.closest(ignored) && isVisible(element));
}

export function outermost(elements: Element[]): Element[] {
  return elements.filter((element) => !elements.some((other) => other !== element && other.contains(element)));
}

export function precedes(one: Element, other: Element): boolean {
  return !one.contains(other) && (one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** The separate pieces of text in an element, in lower case. */
export function labelsIn(node: Node): string[] {
  if (node.nodeType !== Node.TEXT_NODE) return [...node.childNodes].flatMap(labelsIn);
  const label = node.textContent?.trim().toLowerCase();
  return label ? [label] : [];
}

export function beginsWith(element: Element, words: string): boolean {
  const text = labelsIn(element).join(" ").replace(/\s+/g, " ");
  return text.startsWith(words.toLowerCase()) && !/^[a-z]/.test(text.slice(words.length));
}

/** What a prompt or an answer holds is never taken for a control. */
export function matching(site: Selectors, selector: Selector): Element[] {
  const conversation = anyOf(site, "user_message", "answer_body");
  const elements = visible(site, typeof selector === "string" ? selector : selector.css).filter(
    (element) => !element.parentElement?.closest(conversation),
  );
  if (typeof selector === "string") return elements;
  const written = `${conversation},[contenteditable="true"]`;
  return elements.filter(
    (element) =>
      !element.closest(`${written},nav`) && !element.querySelector(written) && beginsWith(element, selector.text),
  );
}

export function allControls(site: Selectors, control: Control): Element[] {
  return site.controls[control].flatMap((selector) => matching(site, selector));
}

/** The match of the first selector that has one. */
export function findControl(site: Selectors, control: Control): Element | undefined {
  return allControls(site, control)[0];
}

export function answerBodies(site: Selectors): Element[] {
  const bodies = visible(site, anyOf(site, "answer_body")).filter(
    (body) => body.closest(anyOf(site, "answer")) && !body.closest(anyOf(site, "leave_out")),
  );
  const marks = allControls(site, "end_of_preamble");
  return outermost(bodies).filter((body) => !marks.some((mark) => precedes(body, mark)));
}

export function sight(site: Selectors): Sighting {
  const bodies = answerBodies(site);
  const messages = outermost(visible(site, anyOf(site, "user_message")));
  // The user's message can carry the same buttons as a finished answer, but they come before the answer.
  const end = bodies.at(-1) ?? visible(site, anyOf(site, "answer")).at(-1);
  const finished = allControls(site, "finished").some((mark) => end && !precedes(mark, end));
  const controls = Object.keys(site.controls) as Control[];
  const blocks = bodies.flatMap((body) => outermost([...body.querySelectorAll(anyOf(site, "code_block"))]));
  return {
    title: document.title,
    controls: controls.filter((control) => (control === "finished" ? finished : findControl(site, control))),
    attachments: Math.max(0, ...site.controls.attachment.map((selector) => matching(site, selector).length)),
    sent: messages.map((message) => withoutFurniture(site, message.cloneNode(true) as Element).textContent ?? ""),
    answerHtml: bodies.map((body) => `<div>${plainHtml(site, body)}</div>`).join(""),
    unrendered:
      bodies.some((body) => body.querySelector(anyOf(site, "unrendered"))) ||
      blocks.some((block) => !block.matches("pre") && !codeOf(block)),
    notices: notices(site),
  };
}

export function notices(site: Selectors): string[] {
  const regions = anyOf(site, "user_message", "answer_body", "leave_out", "history", "ignore");
  const skipped = `${regions},[contenteditable="true"],textarea,button,script,style`;
  const lines = new Map<Element, string>();
  const walker = document.createTreeWalker(document, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (node instanceof Element) return node.matches(skipped) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
    return NodeFilter.FILTER_ACCEPT;
  });
  while (walker.nextNode()) {
    let block = walker.currentNode.parentElement;
    if (!block || !isVisible(block)) continue;
    while (block.parentElement && getComputedStyle(block).display === "inline") block = block.parentElement;
    lines.set(block, (lines.get(block) ?? "") + walker.currentNode.textContent);
  }
  return [...lines.values()].map((line) => line.replace(/\s+/g, " ").trim()).filter(Boolean);
}

/** Text with its line breaks. `innerText` would miscount blank lines. */
export function textOf(node: Node): string {
  if (node.nodeName === "BR") return "\n";
  if (!(node instanceof Element)) return node.nodeType === Node.TEXT_NODE ? (node.textContent ?? "") : "";
  return [...node.childNodes].map(textOf).join("");
}

/** An editor draws each line as a block, and props an empty one open with a break. */
export function linesOf(blocks: Iterable<Node>): string {
  return [...blocks].map((block) => textOf(block).replace(/\n$/, "")).join("\n");
}

export function draft(site: Selectors): string | undefined {
  const editor = findControl(site, "editor");
  if (editor instanceof HTMLTextAreaElement) return editor.value;
  return editor && linesOf(editor.childNodes);
}

/** Puts the text in the editor, one paragraph to a line, with the caret at its end. */
export function write(site: Selectors, text: string, literalAttribute: string): void {
  const editor = findControl(site, "editor");
  if (editor instanceof HTMLTextAreaElement) {
    editor.value = text;
    return;
  }
  const paragraphs = document.createDocumentFragment();
  for (const line of text.split("\n")) {
    let holder: Element = paragraphs.appendChild(document.createElement("p"));
    if (line && literalAttribute) {
      holder = holder.appendChild(document.createElement("span"));
      holder.setAttribute(literalAttribute, "");
    }
    holder.append(line || document.createElement("br"));
  }
  editor?.replaceChildren(paragraphs);
  if (editor?.lastChild) getSelection()?.collapse(editor.lastChild, 1);
}

/** Hands pictures to the editor as a paste from the clipboard would. */
export function paste(site: Selectors, imagesAsJson: string): void {
  const clipboardData = new DataTransfer();
  for (const [index, { media_type, data }] of (JSON.parse(imagesAsJson) as Image[]).entries()) {
    const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
    clipboardData.items.add(
      new File([bytes], `picture-${index + 1}.${media_type.split("/")[1]}`, { type: media_type }),
    );
  }
  findControl(site, "editor")?.dispatchEvent(
    new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
  );
}

/** A stopped answer can look just like a finished one, so a press of the site's own Stop has to be seen. */
export function watchStop(site: Selectors): { pressed: boolean } {
  const stop = { pressed: false };
  document.addEventListener(
    "click",
    (event) => {
      stop.pressed ||= allControls(site, "stop").some((button) => event.composedPath().includes(button));
    },
    { capture: true },
  );
  return stop;
}

export function codeOf(block: Element): string | undefined {
  const lines = block.querySelectorAll(".cm-line");
  if (lines.length > 0) return linesOf(lines);
  const code = block.querySelector(".cm-content") ?? block.querySelector("code") ?? block.querySelector("pre");
  return code || block.matches("pre") ? textOf(code ?? block) : undefined;
}

export function languageOf(site: Selectors, block: Element): string {
  const declared = block.matches("[data-language]") ? block : block.querySelector("[data-language]");
  const label = block.querySelector(anyOf(site, "code_language"));
  const language =
    declared?.getAttribute("data-language") ??
    /language-(\S+)/.exec(block.querySelector("code")?.className ?? "")?.[1] ??
    (label && labelsIn(label)[0]);
  return language && /^[\w+#.-]+$/.test(language) ? language : "";
}

export function replace(element: Element, tag: string, content: (Node | string)[], className = ""): void {
  const replacement = element.ownerDocument.createElement(tag);
  replacement.className = className;
  replacement.append(...content);
  element.replaceWith(replacement);
}

export function withoutFurniture(site: Selectors, copy: Element): Element {
  for (const part of copy.querySelectorAll(`${anyOf(site, "leave_out", "ignore")},button,svg,script,style`))
    part.remove();
  return copy;
}

/** Code becomes `pre`, with its language for a class. A formula becomes `var`, holding its TeX. */
export function plainHtml(site: Selectors, body: Element): string {
  const copy = document.implementation.createHTMLDocument().importNode(body, true);
  for (const block of outermost([...copy.querySelectorAll(anyOf(site, "code_block"))])) {
    replace(block, "pre", [codeOf(block) ?? ""], languageOf(site, block));
  }
  for (const formula of copy.querySelectorAll("[data-math-source],[data-math],.katex-display,.katex")) {
    if (!copy.contains(formula)) continue;
    const tex =
      formula.getAttribute("data-math-source") ??
      formula.getAttribute("data-math") ??
      formula.querySelector('annotation[encoding="application/x-tex"]')?.textContent;
    const display = formula.matches(".katex-display,.math-block,:has(.katex-display)");
    if (tex) replace(formula, "var", [tex], display ? "display-math" : "inline-math");
    else formula.querySelector(".katex-mathml")?.remove();
  }
  for (const title of copy.querySelectorAll('[data-d-component="title"]:not(h1,h2,h3,h4,h5,h6)')) {
    replace(title, "h2", [...title.childNodes]);
  }
  return withoutFurniture(site, copy).innerHTML;
}

export function invalidSelectors(site: Selectors): string[] {
  return Object.values({ ...site.controls, ...site.regions })
    .flatMap((selectors) => selectors.map((selector) => (typeof selector === "string" ? selector : selector.css)))
    .filter((css) => {
      try {
        // Alone, a selector would be forgiven an unclosed bracket.
        document.querySelector(`${css},*`);
        return false;
      } catch {
        return true;
      }
    });
}

export function countSelectors(site: Selectors): SelectorCount[] {
  const controls = Object.entries(site.controls).flatMap(([part, selectors]) =>
    selectors.map((selector) => ({ part, selector, count: matching(site, selector).length })),
  );
  const regions = Object.entries(site.regions).flatMap(([part, selectors]) =>
    selectors.map((selector) => ({ part, selector, count: document.querySelectorAll(selector).length })),
  );
  return [...controls, ...regions];
}
