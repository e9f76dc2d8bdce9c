import { html, raw } from "hono/html";
import { inertHtml } from "./inert-html.js";
import { STATUS_WORDS } from "./labels.js";
import { STYLE } from "./page-style.js";
import type { Block, Section } from "./sections.js";
import { titleOf } from "./transcript.js";
import { turnBlocks } from "./turns.js";
import type { RoundView, SeatView } from "./view.js";

type Html = ReturnType<typeof html>;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const PRIVATE = html` <span class="private">private</span>`;

const cells = (row: readonly string[]): Html[] => row.map((cell) => html`<td>${cell}</td>`);

function blockHtml(block: Block): Html {
  switch (block.type) {
    case "text":
      return html`<p>${block.text}</p>`;
    case "heading":
      return html`<h3>${block.text}</h3>`;
    case "prose":
      return html`${raw(inertHtml(block.text))}`;
    case "quote":
      return html`<figure><figcaption>${block.by}</figcaption>${raw(inertHtml(block.text))}</figure>`;
    case "list":
      return html`<ul>${block.items.map((item) => html`<li>${item}</li>`)}</ul>`;
    case "table":
      return html`<table><thead><tr>${block.head.map((cell) => html`<th>${cell}</th>`)}</tr></thead>
<tbody>${block.rows.map((row) => html`<tr>${cells(row)}</tr>`)}</tbody></table>`;
  }
}

function sectionHtml({ title, folded, label, blocks, role }: Section): Html {
  if (role && !folded)
    return html`<section class="${role}">${label === "private" && PRIVATE}${blocks.map(blockHtml)}</section>\n`;
  const heading = html`<h2>${title}${label === "private" && PRIVATE}</h2>`;
  return folded
    ? html`<details><summary>${heading}</summary>${blocks.map(blockHtml)}</details>\n`
    : html`<section>${heading}${blocks.map(blockHtml)}</section>\n`;
}

function seatHtml(view: RoundView, { key, name, chair, model, kind, local, destination }: SeatView): Html {
  const { disposition = "", supports = [] } = view.ledger.find(({ seat }) => seat === key) ?? {};
  return html`<li data-disposition="${disposition}"><b>${name}${chair && ", the chair"}</b>
<small>${model ?? kind}, ${local ? "local" : `at ${destination}`}</small>
<span>${disposition === "PENDING" ? "" : disposition} ${supports.join(", ")}</span></li>`;
}

/** One file that needs nothing else and runs nothing. */
export function pageOf(view: RoundView): string {
  const title = titleOf(view.agenda);
  const agenda = { type: "quote", by: "The agenda in full", text: view.agenda, label: "public" } as const;
  return String(html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>${title}</title><style>${raw(STYLE)}</style></head>
<body><main><header>
<p class="eyebrow">${[view.table_name, view.procedure, view.opened?.slice(0, 10)].filter(Boolean).join(" · ")}</p>
<h1>${title}</h1>${title !== view.agenda && blockHtml(agenda)}
<p class="outcome">${view.report?.headline ?? STATUS_WORDS[view.status]}</p>
<ul class="seats">${view.seats.map((seat) => seatHtml(view, seat))}</ul></header>
${view.report?.sections.map(sectionHtml)}
<details${!view.report && " open"}><summary><h2>Every turn</h2></summary>${view.turns.flatMap((turn) => turnBlocks(view, turn, view.statements)).map(blockHtml)}</details>
<footer>Round ${view.id}, ${view.status}. ${view.audience === "public" ? "The public view" : "The operator's view"},
exported from Round Table.</footer></main></body></html>
`);
}
