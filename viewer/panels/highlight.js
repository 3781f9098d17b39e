// Splits a source file into lines of coloured runs.
/** @import { SourceFile } from '../model/types' */
import { tokTypes, tokenizer } from 'acorn';

/** @typedef {{ text: string, kind?: string }} Run */

/** A longer script is left in one colour, so that it opens at once. */
const MAX_HIGHLIGHTED = 200_000;
const CONTEXTUAL_KEYWORDS = new Set(['async', 'await', 'from', 'let', 'of', 'static', 'yield']);
const STRINGS = [tokTypes.string, tokTypes.template, tokTypes.backQuote, tokTypes.regexp];

/**
 * @param {import('acorn').Token} token
 * @param {string} text
 */
function kindOf({ type, start, end }, text) {
  if (STRINGS.includes(type)) return 'string';
  if (type === tokTypes.num) return 'number';
  const isProperty = text[start - 1] === '.';
  const isKeyword = type.keyword || CONTEXTUAL_KEYWORDS.has(text.slice(start, end));
  if (isKeyword && !isProperty) return 'keyword';
  return text[end] === '(' && (isKeyword || type === tokTypes.name) ? 'callee' : undefined;
}

/** @param {string} text */
function runsOf(text) {
  if (text.length > MAX_HIGHLIGHTED) return [{ text }];
  /** @type {Run[]} */
  const runs = [];
  let done = 0;
  /** @type {(kind: string | undefined, start: number, end: number) => void} */
  const mark = (kind, start, end) => {
    if (!kind) return;
    runs.push({ text: text.slice(done, start) }, { text: text.slice(start, end), kind });
    done = end;
  };
  try {
    const tokens = tokenizer(text, {
      ecmaVersion: 'latest',
      onComment: (_isBlock, _comment, start, end) => mark('comment', start, end),
    });
    for (const token of tokens) mark(kindOf(token, text), token.start, token.end);
  } catch {
    // What follows a syntax error stays in one colour.
  }
  return [...runs, { text: text.slice(done) }];
}

/**
 * A page's scripts, with the markup around them in one colour.
 * @param {string} markup
 * @param {SourceFile['pieces']} pieces
 */
function runsOfPage(markup, pieces) {
  const text = markup.replace(/\r\n?/g, '\n').trimEnd();
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  /** @type {Run[][]} */
  const parts = [];
  let done = 0;
  for (const piece of pieces.toSorted((a, b) => a.line - b.line)) {
    const start = text.indexOf(piece.text, Math.max(done, starts[piece.line - 1] ?? Infinity));
    // A handler that is written with entities is not found, nor is a script that another has made.
    if (start < 0 || start >= starts[piece.line]) continue;
    parts.push([{ text: text.slice(done, start), kind: 'markup' }], runsOf(piece.text));
    done = start + piece.text.length;
  }
  return [...parts.flat(), { text: text.slice(done), kind: 'markup' }];
}

/**
 * The runs of each line, by its number. Without its markup, a page has lines only for its scripts.
 * @param {SourceFile} file
 */
export function highlight({ pieces, markup }) {
  const stretches = markup
    ? [{ first: 1, runs: runsOfPage(markup, pieces) }]
    : pieces.map(({ line, text }) => ({ first: line, runs: runsOf(text.trimEnd()) }));
  /** @type {Run[][]} */
  const lines = [];
  for (const { first, runs } of stretches) {
    let line = first;
    for (const { text, kind } of runs) {
      for (const [index, part] of text.split(/\r\n?|\n/).entries()) {
        if (index > 0) line++;
        (lines[line] ??= []).push({ text: part, kind });
      }
    }
  }
  return lines;
}
