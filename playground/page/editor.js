// The editor, which is CodeMirror.
/** @import { Diagnostic } from '@codemirror/lint' */
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { html } from '@codemirror/lang-html';
import { javascript } from '@codemirror/lang-javascript';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { tagHighlighter, tags } from '@lezer/highlight';
import { isPage } from './commands.js';

/** The classes are the viewer's, so that code has the same colours in both. */
const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.tagName], class: 'keyword' },
  { tag: tags.string, class: 'string' },
  { tag: [tags.number, tags.bool], class: 'number' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], class: 'callee' },
  { tag: tags.comment, class: 'comment' },
]);

const language = new Compartment();
const PAGE = html();
const SCRIPT = javascript();

/** @param {string} code */
function languageOf(code) {
  return isPage(code) ? PAGE : SCRIPT;
}

export class Editor {
  #view;
  #extensions;

  /**
   * @param {HTMLElement} parent
   * @param {(code: string) => void} onEdit
   */
  constructor(parent, onEdit) {
    this.#extensions = [
      lineNumbers(),
      history(),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(highlighter),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-labelledby': parent.id }),
      EditorState.transactionExtender.of(({ docChanged, newDoc, startState }) => {
        const wanted = docChanged && languageOf(newDoc.toString());
        const differs = wanted && wanted !== language.get(startState);
        return differs ? { effects: language.reconfigure(wanted) } : null;
      }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /**
   * Replaces the text without calling `onEdit`, and clears the history of undoing.
   * @param {string} code
   */
  load(code) {
    const extensions = [this.#extensions, language.of(languageOf(code))];
    this.#view.setState(EditorState.create({ doc: code, extensions }));
  }

  focus() {
    this.#view.focus();
  }

  /** @param {{ line: number, column: number, message: string } | undefined} error */
  markError(error) {
    const { state } = this.#view;
    const diagnostics = (error ? [error] : []).map(({ line, column, message }) => {
      const { from: start, to: end } = state.doc.line(Math.min(line, state.doc.lines));
      const from = Math.max(start, Math.min(start + column - 1, end - 1));
      const to = state.wordAt(from)?.to ?? end;
      return { from, to: Math.max(to, Math.min(from + 1, end)), message, severity: 'error' };
    });
    this.#view.dispatch(setDiagnostics(state, /** @type {Diagnostic[]} */ (diagnostics)));
  }
}
