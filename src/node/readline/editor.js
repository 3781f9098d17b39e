'use strict';
// Editing a line on a terminal. The line, the cursor and the history are the interface's own
// properties, since programs read and set them.

const { getStringWidth, stripVTControlCharacters } = require('../../agent/inspect/inspect');
const { clearScreenDown, cursorTo, moveCursor } = require('./cursor');

/** @typedef {import('./keys').Key} Key */
/** @typedef {(before: string, after: string) => number} Motion How far it goes, from the cursor. */

/** @type {Record<string, Motion>} */
const to = {
  start: (before) => -before.length,
  end: (_, after) => after.length,
  previous: (before) => -([...before.slice(-2)].at(-1) ?? '').length,
  next: (_, after) => ([...after.slice(0, 2)].at(0) ?? '').length,
  previousWord: (before) => before.search(/(?:\w+|[^\w\s]+)?\s*$/) - before.length,
  nextWord: (_, after) => /^(?:\w+|[^\w\s]+)?\s*/.exec(after)?.[0].length ?? 0,
};

/** @type {Record<string, Motion>} */
const MOVES = {
  left: to.previous,
  right: to.next,
  home: to.start,
  end: to.end,
  'ctrl+a': to.start,
  'ctrl+e': to.end,
  'ctrl+b': to.previous,
  'ctrl+f': to.next,
  'ctrl+left': to.previousWord,
  'ctrl+right': to.nextWord,
  'meta+b': to.previousWord,
  'meta+f': to.nextWord,
};

/** @type {Record<string, Motion>} */
const DELETIONS = {
  backspace: to.previous,
  delete: to.next,
  'ctrl+h': to.previous,
  'ctrl+d': to.next,
  'ctrl+u': to.start,
  'ctrl+k': to.end,
  'ctrl+w': to.previousWord,
  'meta+backspace': to.previousWord,
  'meta+d': to.nextWord,
};

/** @type {Record<string, number>} */
const RECALLS = { up: 1, down: -1, 'ctrl+p': 1, 'ctrl+n': -1 };

/** @param {string[]} words at least one */
function commonPrefix(words) {
  return words.reduce((prefix, word) => {
    let length = 0;
    while (length < prefix.length && prefix[length] === word[length]) length++;
    return prefix.slice(0, length);
  });
}

class Editor {
  #owner;
  #accept;
  #lastChord = '';
  /** The row that the cursor is on, counted from the prompt's first. */
  #row = 0;
  #historyIndex = -1;

  /**
   * @param {any} owner the interface
   * @param {(line: string) => void} accept
   */
  constructor(owner, accept) {
    this.#owner = owner;
    this.#accept = accept;
  }

  /**
   * @param {string | undefined} text
   * @param {Partial<Key>} [key]
   */
  press(text, { ctrl, meta, name } = {}) {
    const owner = this.#owner;
    const chord = `${ctrl ? 'ctrl+' : ''}${meta ? 'meta+' : ''}${name}`;
    const previous = this.#lastChord;
    this.#lastChord = chord;

    if (chord === 'ctrl+c') {
      if (!owner.emit('SIGINT')) owner.close();
    } else if (chord === 'ctrl+d' && owner.line === '') owner.close();
    else if (chord === 'ctrl+l') this.#clearScreen();
    else if (chord === 'enter' && previous === 'return') return;
    else if (chord === 'enter' || chord === 'return') this.#finishLine();
    else if (chord === 'tab' && owner.completer) this.#complete(previous === 'tab');
    else if (chord in MOVES) this.#move(MOVES[chord]);
    else if (chord in DELETIONS) this.#delete(DELETIONS[chord]);
    else if (chord in RECALLS) this.#recall(RECALLS[chord]);
    else if (text && !ctrl && !meta) this.#type(text);
  }

  /** Where the cursor is, or would be at `index`. */
  position(index = this.#owner.cursor) {
    const { columns, line } = this.#owner;
    const shown = stripVTControlCharacters(this.#owner.getPrompt() + line.slice(0, index));
    const widths = shown.split('\n').map((/** @type {string} */ row) => getStringWidth(row));
    const last = widths.pop() ?? 0;
    let rows = Math.floor(last / columns);
    for (const width of widths) rows += Math.ceil(width / columns) || 1;
    return { cols: last % columns, rows };
  }

  redraw() {
    const owner = this.#owner;
    const end = this.position(owner.line.length);
    const { cols, rows } = this.position();
    moveCursor(owner.output, 0, -this.#row);
    cursorTo(owner.output, 0);
    clearScreenDown(owner.output);
    owner._writeToOutput(owner.getPrompt() + owner.line);
    // A terminal wraps a full row only when something follows it.
    if (end.cols === 0) owner._writeToOutput(' ');
    cursorTo(owner.output, cols);
    moveCursor(owner.output, 0, rows - end.rows);
    this.#row = rows;
  }

  /** Leaves the line on the screen, and begins an empty one below it. */
  newLine() {
    this.#move(to.end);
    this.#owner._writeToOutput('\r\n');
    Object.assign(this.#owner, { line: '', cursor: 0 });
    this.#row = 0;
    this.#historyIndex = -1;
  }

  /** @param {Motion} motion */
  #reach(motion) {
    const { line, cursor } = this.#owner;
    return cursor + motion(line.slice(0, cursor), line.slice(cursor));
  }

  /** @param {Motion} motion */
  #move(motion) {
    const from = this.position();
    this.#owner.cursor = this.#reach(motion);
    const { cols, rows } = this.position();
    if (rows === from.rows) moveCursor(this.#owner.output, cols - from.cols, 0);
    else this.redraw();
  }

  /**
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  #replace(start, end, text) {
    const owner = this.#owner;
    const appends = start === owner.line.length;
    owner.line = owner.line.slice(0, start) + text + owner.line.slice(end);
    owner.cursor = start + text.length;
    if (appends && this.position().rows === this.#row) owner._writeToOutput(text);
    else this.redraw();
  }

  /** @param {Motion} motion */
  #delete(motion) {
    const ends = [this.#owner.cursor, this.#reach(motion)];
    if (ends[0] !== ends[1]) this.#replace(Math.min(...ends), Math.max(...ends), '');
  }

  /** @param {string} text */
  #type(text) {
    text.split(/\r\n|[\r\n]/).forEach((part, index) => {
      if (index > 0) this.#finishLine();
      if (part) this.#replace(this.#owner.cursor, this.#owner.cursor, part);
    });
  }

  #clearScreen() {
    cursorTo(this.#owner.output, 0, 0);
    this.#row = 0;
    this.redraw();
  }

  #finishLine() {
    const { line, history, historySize, removeHistoryDuplicates } = this.#owner;
    if (line.trim() !== '' && historySize > 0) {
      const earlier = history.indexOf(line);
      if (earlier === 0 || (earlier > 0 && removeHistoryDuplicates)) history.splice(earlier, 1);
      history.unshift(line);
      history.splice(historySize);
      this.#owner.emit('history', history);
    }
    this.newLine();
    this.#accept(line);
  }

  /** @param {number} steps back in time */
  #recall(steps) {
    const { history, line } = this.#owner;
    const index = this.#historyIndex + steps;
    if (index < -1 || index >= history.length) return;
    this.#historyIndex = index;
    this.#replace(0, line.length, history[index] ?? '');
  }

  /** @param {boolean} again a second Tab lists the candidates */
  #complete(again) {
    const owner = this.#owner;
    /** @type {(error: unknown, result?: [string[], string]) => void} */
    const show = (error, [all, typed] = [[], '']) => {
      const candidates = all.filter(Boolean);
      if (error) owner._writeToOutput(`Tab completion error: ${error}`);
      if (candidates.length === 0) return;
      const prefix = commonPrefix(candidates);
      if (!typed.startsWith(prefix)) {
        this.#replace(owner.cursor - typed.length, owner.cursor, prefix);
      } else if (again) {
        owner._writeToOutput(`\r\n${candidates.join('  ')}\r\n\r\n`);
        this.#row = 0;
        this.redraw();
      }
    };
    const before = owner.line.slice(0, owner.cursor);
    if (owner.completer.length === 2) return owner.completer(before, show);
    const result = owner.completer(before);
    if (result instanceof Promise) result.then((value) => show(null, value), show);
    else show(null, result);
  }
}

module.exports = { Editor };
