import type { VNode } from "preact";
import { nameOf } from "../../../present/labels.js";
import type { TurnView } from "../../../present/view.js";
import { DISPOSITIONS, type Disposition } from "../../../protocol/events.js";
import { useDraft } from "../hooks.js";
import { Button, Check, Editor, Fold } from "../parts/controls.js";
import { Excerpt, Prose } from "../parts/prose.js";
import { livery, OPERATOR } from "../parts/shield.js";
import { toneOf, when } from "../words.js";
import { useRound } from "./context.js";
import { ExactPrompt } from "./prompt.js";

const ASKS: Record<Disposition, string> = {
  SUPPORT: "Your reasons, if you like",
  OBJECTION: "What you object to, and why",
  AMENDMENT: "The change that you propose",
  "REQUEST FOR CLARIFICATION": "What you need to know",
  "POINT OF ORDER": "What is out of order",
  PASS: "Anything to add, if you like",
};

function useSpeak(): (...lines: string[]) => Promise<boolean> {
  const { send } = useRound();
  return (...lines) => send({ type: "speak", seat: OPERATOR, text: lines.filter(Boolean).join("\n\n") });
}

function Review({ draft }: { draft: string }): VNode {
  const { view } = useRound();
  const speak = useSpeak();
  const [disposition, setDisposition] = useDraft<Disposition | undefined>(`${draft} disposition`, undefined);
  const [letters, setLetters] = useDraft<string[]>(`${draft} letters`, []);
  const statements = view.statements.filter(({ label }) => label === "public");
  const motion = view.versions.at(-1);
  const supports = disposition === "SUPPORT";
  const lacksTarget = supports && motion === undefined && letters.length === 0;
  const toggle = (letter: string, on: boolean): void =>
    setLetters(on ? [...letters, letter].sort() : letters.filter((other) => other !== letter));
  return (
    <>
      {motion !== undefined && (
        <blockquote>
          <Prose text={motion} />
        </blockquote>
      )}
      <ul class="stack">
        {statements.map(({ letter, seat, text }) => (
          <li key={letter} class="entry">
            <span class="token" style={livery(view, seat)}>
              {letter}
            </span>
            <div>
              <b>{nameOf(view, seat)}</b>
              <Excerpt text={text} />
            </div>
          </li>
        ))}
      </ul>
      <fieldset class="dispositions">
        <legend>Your disposition</legend>
        {DISPOSITIONS.map((word) => (
          <button
            key={word}
            type="button"
            class={toneOf(word)}
            aria-pressed={word === disposition}
            onClick={() => setDisposition(word)}
          >
            {word}
          </button>
        ))}
      </fieldset>
      {supports && motion === undefined && (
        <fieldset class="row">
          <legend>Which statements do you support? Choose at least one.</legend>
          {statements.map(({ letter }) => (
            <Check key={letter} checked={letters.includes(letter)} onChange={(on) => toggle(letter, on)}>
              Statement {letter}
            </Check>
          ))}
        </fieldset>
      )}
      {disposition && (
        <div hidden={lacksTarget}>
          <Editor
            draft={draft}
            label={ASKS[disposition]}
            action="Give my review"
            optional={supports || disposition === "PASS"}
            onSend={(reason) => speak(supports ? `SUPPORT ${letters.join(", ")}`.trim() : disposition, reason)}
          />
        </div>
      )}
    </>
  );
}

function Choice({ draft }: { draft: string }): VNode {
  const { options } = useRound().view;
  const speak = useSpeak();
  const [choice, setChoice] = useDraft(`${draft} choice`, "");
  const choices = [...options.map((option, index) => [String(index + 1), option]), ["ABSTAIN", "Abstain"]];
  return (
    <Editor
      draft={draft}
      label="Your reasons, if you like"
      action="Cast my ballot"
      optional
      onSend={(reason) => speak(`CHOICE: ${choice}`, reason)}
    >
      <fieldset class="stack tight">
        <legend>Your choice</legend>
        {choices.map(([value = "", words]) => (
          <label key={value} class="check">
            <input type="radio" name="choice" required checked={value === choice} onChange={() => setChoice(value)} />
            <span>{words}</span>
          </label>
        ))}
      </fieldset>
    </Editor>
  );
}

export function MyTurn({ turn }: { turn: TurnView }): VNode {
  const { view, send } = useRound();
  const speak = useSpeak();
  const draft = `${view.id} ${turn.turn}`;
  const opening = <Editor draft={draft} label="Your opening" action="Give my opening" onSend={speak} />;
  return (
    <section class="card call stack">
      <h2>Your turn</h2>
      {view.blind && <p>The other openings stay hidden until you have given yours.</p>}
      {turn.turn.endsWith("/again") && (
        <p class="notice warn">Your last answer could not be read. Please give it once more.</p>
      )}
      {turn.kind === "review" ? <Review draft={draft} /> : view.form === "ballot" ? <Choice draft={draft} /> : opening}
      {turn.prompt && (
        <Fold title="The prompt, as a model would get it">
          <ExactPrompt prompt={turn.prompt} />
        </Fold>
      )}
      <p class="soft">
        The round goes on without you at {when(turn.relay?.due)}.{" "}
        <Button kind="link" onClick={() => send({ type: "leave_seat" })}>
          Leave the seat now
        </Button>
      </p>
    </section>
  );
}
