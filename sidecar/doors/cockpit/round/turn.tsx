import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { nameOf } from "../../../present/labels.js";
import type { TurnView } from "../../../present/view.js";
import { Chip, Fold, PrivateChip } from "../parts/controls.js";
import { Excerpt, Prose } from "../parts/prose.js";
import { livery, OPERATOR, Shield } from "../parts/shield.js";
import { roundPage } from "../route.js";
import { counted, timeOf, turnTitle } from "../words.js";
import { useRound } from "./context.js";
import { SentPrompt } from "./prompt.js";
import { Release } from "./release.js";

/** Beside other seats, a stream shows only its end. */
const TAIL_LENGTH = 600;
const RECENT_LENGTH = 1500;

/** Only the last paragraphs of a long stream are parsed again at each frame. */
function Stream({ text, whole }: { text: string; whole: boolean }): VNode {
  const block = Math.floor(text.length / RECENT_LENGTH);
  const settled = useMemo(() => {
    const end = Math.max(0, text.lastIndexOf("\n\n", block * RECENT_LENGTH));
    const inCode = text.slice(0, end).split("```").length % 2 === 0;
    return inCode ? text.lastIndexOf("```", end) : end;
  }, [block]);
  if (!whole)
    return (
      <p class="stream tail">
        <span>{text.slice(-TAIL_LENGTH)}</span>
      </p>
    );
  return (
    <div class="stream stack tight">
      {settled > 0 && <Prose text={text.slice(0, settled)} />}
      <Prose text={text.slice(settled)} />
    </div>
  );
}

function Words({ turn, whole }: { turn: TurnView; whole: boolean }): VNode {
  const { view } = useRound();
  const { reply, failure, live, status } = turn;
  if (reply) {
    // The chip has said the disposition already.
    const text = whole ? reply.text : (reply.reading?.reason ?? reply.text);
    return whole ? <Prose text={text} /> : <Excerpt text={text} />;
  }
  if (failure)
    return (
      <p class="notice bad">
        Failed ({failure.cause}). {failure.message}
      </p>
    );
  if (status === "interrupted") return <p class="soft">Interrupted before it had finished.</p>;
  if (status === "relayed") return <p class="soft">Waiting for you.</p>;
  if (view.blind) return <p class="soft">Hidden until you have given your opening.</p>;
  if (live?.answer) return <Stream text={live.answer} whole={whole} />;
  return <p class="soft waiting">{live?.reasoning ? "Thinking" : "Waiting for its first words"}</p>;
}

function Folds({ turn, whole }: { turn: TurnView; whole: boolean }): VNode {
  const { seat, reply, failure, live } = turn;
  const reasoning = reply?.reasoning ?? live?.reasoning;
  return (
    <div class="folds">
      {reasoning && (
        <Fold title="Reasoning">
          <pre>{reasoning}</pre>
        </Fold>
      )}
      {failure?.partial && (
        <Fold title="What had arrived">
          <pre>{failure.partial}</pre>
        </Fold>
      )}
      {whole && reply && reply.raw.trim() !== reply.text && (
        <Fold title="The reply as it came">
          <pre>{reply.raw}</pre>
        </Fold>
      )}
      {turn.started && seat !== OPERATOR && (
        <Fold title="What this seat saw">
          <SentPrompt turn={turn.turn} />
        </Fold>
      )}
    </div>
  );
}

/** One turn. `whole` is for a seat's own page: nothing is cut short there. */
export function TurnEntry({ turn, whole = false }: { turn: TurnView; whole?: boolean }): VNode {
  const { view } = useRound();
  const { seat, reply, label } = turn;
  const { disposition, endorses = [], room_name: roomName } = reply?.reading ?? {};
  const letter = view.statements.find((statement) => statement.turn === turn.turn)?.letter;
  return (
    <li class="entry turn" data-turn={turn.turn}>
      <Shield view={view} seat={seat} />
      <div class="stack tight">
        <div class="row">
          {whole ? (
            <b>{turnTitle(turn)}</b>
          ) : (
            <a class="name" href={roundPage(view.id, "seats", seat)}>
              {nameOf(view, seat)}
            </a>
          )}
          {roomName && <span class="soft">as {roomName}</span>}
          {letter && (
            <span class="token" style={livery(view, seat)} title={`Statement ${letter}`}>
              {letter}
            </span>
          )}
          {disposition && (
            <Chip word={disposition}>
              {disposition} {endorses.join(", ")}
            </Chip>
          )}
          {reply?.cut && <Chip word="cut short" tone="warn" />}
          <PrivateChip label={label} />
          {reply && (
            <span class="soft end">
              {[timeOf(turn, 0), counted(reply.tokens, "token")].filter(Boolean).join(" · ")}
            </span>
          )}
        </div>
        <Words turn={turn} whole={whole} />
        {turn.actions?.map((action) => (
          <p key={action} class="notice bad">
            FLAGGED: {action}
          </p>
        ))}
        {whole &&
          turn.notes?.map((note) => (
            <p key={note} class="soft">
              {note}
            </p>
          ))}
        <Folds turn={turn} whole={whole} />
        {label === "private" && reply && <Release what={turn.turn} text={reply.text} />}
      </div>
    </li>
  );
}
