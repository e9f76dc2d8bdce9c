import DOMPurify from "dompurify";
import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inertHtml } from "../../../present/inert-html.js";

const ALLOWED = {
  USE_PROFILES: { mathMl: true },
  ADD_TAGS: "p br hr h4 h5 h6 ul ol li blockquote pre code em strong s a table thead tbody tr th td".split(" "),
  ADD_ATTR: ["href", "title", "target", "rel", "start", "class"],
  ALLOW_DATA_ATTR: false,
  ALLOW_ARIA_ATTR: false,
};
/** The page stands still meanwhile, and must also sanitise and lay out what was parsed. */
const DEADLINE_MS = 80;
const EXCERPT_LENGTH = 700;

/** Anyone's Markdown. This is the only place where text becomes markup, and it passes two guards. */
export function Prose({ text }: { text: string }): VNode {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const clean = DOMPurify.sanitize(inertHtml(text, DEADLINE_MS), { ...ALLOWED, RETURN_DOM_FRAGMENT: true });
    element.current?.replaceChildren(clean ?? text);
  }, [text]);
  return <div class="prose" dir="auto" ref={element} />;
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
