import DOMPurify from "dompurify";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inertHtml, piecesOf } from "../../../present/inert-html.js";

const ALLOWED = {
  USE_PROFILES: { mathMl: true },
  ADD_TAGS: "p br hr h4 h5 h6 ul ol li blockquote pre code em strong s a table thead tbody tr th td".split(" "),
  ADD_ATTR: ["href", "title", "target", "rel", "start", "class"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};
/** The page stands still meanwhile, and must also sanitise and lay out what was parsed. */
const DEADLINE_MS = 80;
const LONGEST_PARSED = 80_000;
const EXCERPT_LENGTH = 700;

/** This is the only place where text becomes markup, and it passes two guards. */
function Parsed({ text }: { text: string }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const clean = DOMPurify.sanitize(inertHtml(text, DEADLINE_MS), { ...ALLOWED, RETURN_DOM_FRAGMENT: true });
    element.current?.replaceChildren(clean ?? text);
  }, [text]);
  return <div class="prose" dir="auto" ref={element} />;
}

/** Anyone's Markdown, or as plain text one that is too long to parse at once. */
export function Prose({ text }: { text: string }): VNode {
  if (text.length <= LONGEST_PARSED) return <Parsed text={text} />;
  return (
    <div class="prose" dir="auto">
      {piecesOf(text).map((piece, index) => (
        <p class="verbatim" key={index}>
          {piece}
        </p>
      ))}
    </div>
  );
}

/** A long text's beginning, and the rest on request. */
export function Excerpt({ text }: { text: string }): VNode {
  const [whole, setWhole] = useState(false);
  if (text.length < EXCERPT_LENGTH * 1.5) return <Prose text={text} />;
  return (
    <div>
      <Prose text={whole ? text : `${text.slice(0, EXCERPT_LENGTH).replace(/\s+\S*$/, "")} …`} />
      <button type="button" class="link" aria-expanded={whole} onClick={() => setWhole(!whole)}>
        {whole ? "Show less" : "Read it all"}
      </button>
    </div>
  );
}
