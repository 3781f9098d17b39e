'use strict';
// Where the prompt and the line stand on a terminal, and drawing them.

const { getStringWidth, stripVTControlCharacters } = require('../../agent/inspect/inspect');
const { clearScreenDown, cursorTo, moveCursor } = require('./cursor');

/** What stands before each row but the first, in a line of several rows. */
const ROW_PROMPT = '| ';

/**
 * Where the cursor is after this text.
 * @param {{columns: number, tabSize: number, line: string}} owner the interface
 * @param {string} text
 */
function positionAfter({ columns, tabSize, line }, text) {
  let rows = 0;
  let cells = 0;
  for (const character of stripVTControlCharacters(text)) {
    if (character === '\n') {
      rows += Math.ceil(cells / columns) || 1;
      cells = line.includes('\n') ? ROW_PROMPT.length : 0;
    } else if (character === '\t') {
      cells += tabSize - (cells % tabSize);
    } else {
      const width = getStringWidth(character);
      const wrapsEarly = width === 2 && (cells + 1) % columns === 0;
      cells += wrapsEarly ? 3 : width;
    }
  }
  return { cols: cells % columns, rows: rows + Math.floor(cells / columns) };
}

/** @param {any} owner whose `prevRows` is the cursor's row, counted from the prompt's first */
function redraw(owner) {
  const end = positionAfter(owner, owner.getPrompt() + owner.line);
  const { cols, rows } = owner.getCursorPos();
  if (owner.prevRows > 0) moveCursor(owner.output, 0, -owner.prevRows);
  cursorTo(owner.output, 0);
  clearScreenDown(owner.output);
  for (const [index, row] of owner.line.split('\n').entries())
    owner._writeToOutput((index === 0 ? owner.getPrompt() : `\n${ROW_PROMPT}`) + row);
  // A terminal wraps a full row only when something follows it.
  if (end.cols === 0) owner._writeToOutput(' ');
  cursorTo(owner.output, cols);
  if (end.rows > rows) moveCursor(owner.output, 0, rows - end.rows);
  owner.prevRows = rows;
}

/**
 * @param {any} owner
 * @param {number} distance in code units of the line
 */
function moveBy(owner, distance) {
  if (distance === 0) return;
  const from = owner.getCursorPos();
  owner.cursor = Math.max(0, Math.min(owner.line.length, owner.cursor + distance));
  const { cols, rows } = owner.getCursorPos();
  if (rows === from.rows) moveCursor(owner.output, cols - from.cols, 0);
  else owner._refreshLine();
}

/**
 * Words in columns. An empty one leaves a blank row between groups.
 * @param {string[]} words
 * @param {number} columns
 */
function layOut(words, columns) {
  const width = words.reduce((most, word) => Math.max(most, getStringWidth(word)), 0) + 2;
  const perRow = columns === Infinity ? 1 : Math.floor(columns / width) || 1;
  let text = '\r\n';
  let gap = '';
  let inRow = 0;
  for (const word of words) {
    const breaks = word === '' || inRow === perRow;
    text += (breaks ? '\r\n' : gap) + (word || '\r\n');
    gap = word && ' '.repeat(width - getStringWidth(word));
    inRow = (breaks ? 0 : inRow) + (word ? 1 : 0);
  }
  return inRow > 0 ? `${text}\r\n\r\n` : text;
}

module.exports = { ROW_PROMPT, layOut, moveBy, positionAfter, redraw };
