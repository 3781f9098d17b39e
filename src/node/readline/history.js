'use strict';
// The lines that were entered on a terminal, newest first. They are in the interface's `history`,
// and `historyIndex` is the one on show, or -1.

// An entry of several rows is kept on one line, with its last row first and a CR between rows.
const toEntry = (/** @type {string} */ line) => line.split('\n').reverse().join('\r');
const toLine = (/** @type {string} */ entry) => entry.split('\r').reverse().join('\n');

/** @param {any} owner the interface */
function remember(owner) {
  const { history, historySize, removeHistoryDuplicates } = owner;
  const line = toEntry(owner.line);
  if (line.trim() === '' || historySize === 0) return;
  const earlier = history.indexOf(line);
  if (earlier === 0 || (earlier > 0 && removeHistoryDuplicates)) history.splice(earlier, 1);
  if (history.unshift(line) > historySize && earlier !== 0) history.pop();
  owner.historyIndex = -1;
  owner.emit('history', history);
}

/**
 * The nearest other line that begins with `prefix`; past either end, the prefix itself.
 * @param {any} owner
 * @param {number} step 1 to go back in time, -1 to go forward
 * @param {string} prefix
 * @returns {string | undefined} nothing if it is past that end already
 */
function recall(owner, step, prefix) {
  const { history, line } = owner;
  let index = owner.historyIndex + step;
  if (history.length === 0 || index < -1 || index > history.length) return undefined;
  while (index in history && (history[index] === line || !history[index].startsWith(prefix)))
    index += step;
  owner.historyIndex = index;
  return index in history ? toLine(history[index]) : prefix;
}

module.exports = { recall, remember };
