// A real ProseMirror editor, set up as chat sites set it up: Enter sends, and Shift+Enter breaks the line.
import { baseKeymap, splitBlock } from "prosemirror-commands";
import { keymap } from "prosemirror-keymap";
import { Schema } from "prosemirror-model";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";

const LITERAL = "data-prompt-literal-paste";

export const withBackslashes = (text: string) => text.replace(/[*_#`]/g, "\\$&");

const schema = new Schema({
  nodes: {
    doc: { content: "paragraph+" },
    paragraph: { content: "inline*", parseDOM: [{ tag: "p" }], toDOM: () => ["p", 0] },
    text: { group: "inline" },
  },
  marks: {
    literal: { parseDOM: [{ tag: `span[${LITERAL}]` }], toDOM: () => ["span", { [LITERAL]: "" }, 0] },
  },
});

interface Options {
  attributes: Record<string, string>;
  draft: string;
  /** Returns the text that the editor should hold instead. */
  onChange(text: string): string;
  onEnter(): void;
}

export function createEditor(place: Element, { attributes, draft, onChange, onEnter }: Options) {
  const enter = () => {
    onEnter();
    return true;
  };
  const plugins = [keymap({ Enter: enter, "Shift-Enter": splitBlock }), keymap(baseKeymap)];
  const stateOf = (text: string) => {
    const lines = text.split("\n").map((line) => schema.node("paragraph", null, line ? schema.text(line) : undefined));
    return EditorState.create({ doc: schema.node("doc", null, lines), plugins });
  };
  const text = () => view.state.doc.children.map((line) => line.textContent).join("\n");
  const view: EditorView = new EditorView(place, {
    state: stateOf(draft),
    attributes,
    // A shortcut, as in Tiptap: text typed between backticks loses them.
    handleTextInput(_view, from, to, typed) {
      const shortened = typed.replace(/`([^`]+)`$/, "$1");
      if (shortened !== typed) view.dispatch(view.state.tr.insertText(shortened, from, to));
      return shortened !== typed;
    },
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      if (!transaction.docChanged) return;
      const wanted = onChange(text());
      if (wanted !== text()) view.updateState(stateOf(wanted));
    },
  });
  /** The text with backslashes before its punctuation, except where it is marked as literal. */
  const markdown = () =>
    view.state.doc.children
      .map((line) =>
        line.children.map((run) => (run.marks.length > 0 ? run.text : withBackslashes(run.text!))).join(""),
      )
      .join("\n");
  return { text, markdown, clear: () => view.updateState(stateOf("")) };
}
