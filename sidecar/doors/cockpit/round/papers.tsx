import type { VNode } from "preact";
import type { Passage } from "../../../protocol/setup.js";
import { Chip } from "../parts/controls.js";
import { Excerpt } from "../parts/prose.js";
import { roundPage } from "../route.js";
import { counted } from "../words.js";
import { useRound } from "./context.js";

export function Passages({ passages }: { passages: readonly Passage[] }): VNode {
  return (
    <div class="stack">
      {passages.map(({ text, source }, index) => (
        <figure key={index}>
          <figcaption>{source}</figcaption>
          <Excerpt text={text} />
        </figure>
      ))}
    </div>
  );
}

/** All that the table was given. */
export function Papers(): VNode {
  const { agenda, options, files, memory, passages, thread, prediction } = useRound().view;
  return (
    <div class="stack loose">
      <section class="stack">
        <h2 class="rule">The agenda</h2>
        <Excerpt text={agenda} />
        {options.length > 0 && (
          <ol class="bullets">
            {options.map((option, index) => (
              <li key={index}>{option}</li>
            ))}
          </ol>
        )}
        {prediction && <p class="notice">Your prediction, which no seat sees: {prediction}</p>}
      </section>
      {files.length > 0 && (
        <section class="stack">
          <h2 class="rule">Files</h2>
          {files.map(({ name, number, url, picture, characters, chair_only: chairOnly }, index) => (
            <p key={index} class="row">
              <b>
                {number && `[${number}] `}
                {url ? (
                  <a href={url} rel="noreferrer" target="_blank">
                    {name}
                  </a>
                ) : (
                  name
                )}
              </b>{" "}
              <span class="soft">{picture ? "picture" : counted(characters, "character")}</span>
              <Chip
                word={chairOnly ? "chair only" : picture ? "seats that can see" : "every seat"}
                tone={chairOnly ? "private" : "plain"}
              />
            </p>
          ))}
        </section>
      )}
      {memory && (
        <section class="stack">
          <h2 class="rule">From memory, for the chair alone</h2>
          {passages.length === 0 && <p class="soft">The chair was given no passage.</p>}
          <Passages passages={passages} />
        </section>
      )}
      {thread.length > 0 && (
        <section class="stack">
          <h2 class="rule">Earlier in this thread</h2>
          {thread.map(({ id, question, decree }) => (
            <figure key={id}>
              <figcaption>
                <a href={roundPage(id)}>{question}</a>
              </figcaption>
              <Excerpt text={decree} />
            </figure>
          ))}
        </section>
      )}
    </div>
  );
}
