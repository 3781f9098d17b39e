'use strict';
// Where in the program an error arose, and that line's text.

const { completeStack } = require('../engine/repairs/repairs_binding');
const { sourceAt } = require('../engine/modules/source_binding');

/** Of a longer line, only the part around the column is shown. */
const EXCERPT_WIDTH = 240;

/** @param {any} error */
function stackOf(error) {
  try {
    return String(completeStack(error)?.stack);
  } catch {
    return ''; // A program may throw anything, with any getter.
  }
}

/**
 * The innermost frame that lies in one of the program's own sources.
 * @param {unknown} error
 * @returns {{ file: string, line: number, column: number } | undefined}
 */
function locate(error) {
  for (const [, frame] of stackOf(error).matchAll(/^ {4}at (.*)$/gm)) {
    const place = frame.endsWith(')') ? frame.slice(frame.indexOf(' (') + 2, -1) : frame;
    const [, file, line, column] = /^(.*):(\d+):(\d+)$/.exec(place) ?? [];
    if (file && sourceAt(file, Number(line))) {
      return { file, line: Number(line), column: Number(column) };
    }
  }
  return undefined;
}

/**
 * The file and line, the line's text, and a caret under the column; '' if they are not known.
 * @param {unknown} error
 */
function excerpt(error) {
  const place = locate(error);
  const source = place && sourceAt(place.file, place.line);
  if (!place || !source) return '';
  const lines = source.text.trimEnd().split(/\r?\n/);
  // A construct that is never closed fails after the end of the text.
  const index = Math.min(place.line - source.lineOffset, lines.length) - 1;
  const line = source.lineOffset + index + 1;
  const characters = [...lines[index]];
  const column = line === place.line ? place.column - 1 : characters.length;

  const isLong = characters.length > EXCERPT_WIDTH;
  const start = isLong ? Math.max(0, column - EXCERPT_WIDTH / 2) : 0;
  const shown = characters.slice(start, start + EXCERPT_WIDTH);
  const indent = shown.slice(0, column - start).map((each) => (each === '\t' ? each : ' '));
  return `${place.file}:${line}\n${shown.join('')}\n${indent.join('')}^\n`;
}

module.exports = { excerpt, locate };
