'use strict';
// Editing a line on a terminal. The line, the cursor and the history are the interface's own
// properties, since programs read and set them.

const { inspect } = require('../../agent/inspect/inspect');
const process = require('../modules/process');
const { clearScreenDown, cursorTo } = require('./cursor');
const { recall } = require('./history');
const { ROW_PROMPT, layOut, moveBy } = require('./screen');

const MAX_UNDOS = 2048;
const MAX_KILLS = 32;

/** @typedef {import('./keys').Key} Key */
/** @typedef {(before: string, after: string) => number} Motion How far it goes, from the cursor. */

/** @type {Record<string, Motion>} */
const to = {
  start: (before) => -before.length,
  end: (_, after) => after.length,
  previous: (before) => -([...before.slice(-2)].at(-1) ?? '').length,
  next: (_, after) => ([...after.slice(0, 2)].at(0) ?? '').length,
  previousWord(before) {
    const backwards = [...before].reverse().join('');
    return -(/^\s*(?:\w+|[^\w\s]+)?/.exec(backwards)?.[0].length ?? 0);
  },
  nextWord: (_, after) => /^(?:\w+|[^\w\s]+)?\s*/.exec(after)?.[0].length ?? 0,
  nextRun: (_, after) => /^(?:\s+|\W+|\w+)\s*/.exec(after)?.[0].length ?? 0,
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
  'ctrl+w': to.previousWord,
  'ctrl+backspace': to.previousWord,
  'ctrl+delete': to.nextRun,
  'meta+backspace': to.previousWord,
  'meta+d': to.nextRun,
  'meta+delete': to.nextRun,
};

/** @type {Record<string, Motion>} Deletions whose text can be yanked, which is to paste it. */
const KILLS = {
  'ctrl+u': to.start,
  'ctrl+k': to.end,
  'ctrl+shift+backspace': to.start,
  'ctrl+shift+delete': to.end,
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

/** @param {Partial<Key>} key */
function chordOf({ ctrl, meta, shift, name }) {
  if (ctrl) return `ctrl+${shift ? 'shift+' : ''}${name}`;
  return meta ? `meta+${name}` : `${name}`;
}

/**
 * @typedef {object} Session What the editor asks of its interface, beside the public members.
 * @property {boolean} isDumb Whether the terminal knows no escape sequences.
 * @property {(keys: string) => void} quit
 * @property {(text: string, callback: (error: unknown, result?: any) => void) => void} complete
 */

class Editor {
  #owner;
  #session;
  #lastChord = '';
  #returnAt = NaN;
  /** @type {string | undefined} What the lines that Up and Down recall must begin with. */
  #search;
  /** @type {{line: string, cursor: number}[]} */
  #undos = [];
  /** @type {{line: string, cursor: number}[]} */
  #redos = [];
  /** @type {string[]} Newest first. */
  #kills = [];
  #killIndex = 0;
  #hasYanked = false;
  /** @type {number | undefined} The column to go back to, after a row that was too short for it. */
  #column;

  /**
   * @param {any} owner the interface
   * @param {Session} session
   */
  constructor(owner, session) {
    this.#owner = owner;
    this.#session = session;
  }

  /**
   * @param {unknown} text
   * @param {Partial<Key>} key
   */
  press(text, key) {
    const owner = this.#owner;
    const chord = chordOf(this.#session.isDumb ? { ...key, meta: false } : key);
    const previous = this.#lastChord;
    this.#lastChord = chord;
    this.#hasYanked &&= chord === 'meta+y';
    this.#followSearch((chord === 'up' || chord === 'down') && !key.shift);

    if (chord !== 'up' && chord !== 'down') this.#column = undefined;

    if (key.name === 'escape') return;
    if (chord === 'ctrl+c') {
      if (!owner.emit('SIGINT')) this.#session.quit('Ctrl+C');
    } else if (chord === 'ctrl+d' && (owner.line === '' || this.#session.isDumb)) {
      this.#session.quit('Ctrl+D');
    } else if (chord === 'return') {
      // Completion is off while more of the same chunk follows. An LF there belongs to this CR,
      // however long it takes to get to it.
      this.#returnAt = owner.isCompletionEnabled ? Date.now() : Infinity;
      this.#owner._line();
    } else if (chord === 'enter') {
      const isPair = previous === 'return' && Date.now() - this.#returnAt <= owner.crlfDelay;
      if (!isPair) this.#owner._line();
    } else if (this.#session.isDumb) {
      if (text && typeof text === 'string') this.#owner._insertString(text);
    } else if (!this.#edit(chord, key, previous) && !key.ctrl && !key.meta) {
      if (text && typeof text === 'string') this.#type(text);
    }
  }

  /**
   * False if the key is no command.
   * @param {string} chord
   * @param {Partial<Key>} key
   * @param {string} previous the chord before it
   */
  #edit(chord, { sequence }, previous) {
    const owner = this.#owner;
    if (sequence?.[0] === '\x1f') this.#restore(this.#undos, this.#redos);
    else if (sequence?.[0] === '\x1e') this.#restore(this.#redos, this.#undos);
    else if (chord === 'ctrl+l') this.#clearScreen();
    else if (chord === 'ctrl+z') this.#suspend();
    else if (chord === 'ctrl+y') this.#yank();
    else if (chord === 'meta+y') this.#yankOlder();
    else if (chord === 'tab' && owner.completer && owner.isCompletionEnabled)
      owner._tabComplete(previous === 'tab');
    else if (chord === 'up' || chord === 'down') this.#moveUp(RECALLS[chord]);
    else return this.perform(chord);
    return true;
  }

  /**
   * Does what a key that moves, deletes or recalls does. False for any other.
   * @param {string} chord
   */
  perform(chord) {
    if (Object.hasOwn(MOVES, chord)) moveBy(this.#owner, this.#measure(MOVES[chord]));
    else if (Object.hasOwn(DELETIONS, chord)) this.#delete(DELETIONS[chord]);
    else if (Object.hasOwn(KILLS, chord)) this.#kill(KILLS[chord]);
    else if (Object.hasOwn(RECALLS, chord)) this.#recall(RECALLS[chord]);
    else return false;
    return true;
  }

  /** @param {Motion} motion */
  #measure(motion) {
    const { line, cursor } = this.#owner;
    return motion(line.slice(0, cursor), line.slice(cursor));
  }

  #save() {
    const { line, cursor } = this.#owner;
    if (this.#undos.push({ line, cursor }) > MAX_UNDOS) this.#undos.shift();
  }

  /**
   * @param {{line: string, cursor: number}[]} from
   * @param {{line: string, cursor: number}[]} to
   */
  #restore(from, to) {
    if (from.length === 0) return;
    const { line, cursor } = this.#owner;
    to.push({ line, cursor });
    Object.assign(this.#owner, from.pop())._refreshLine();
  }

  /**
   * Replaces what lies between the cursor and `distance` from it, and returns that.
   * @param {number} distance
   * @param {string} text
   */
  #splice(distance, text) {
    const { line, cursor } = this.#owner;
    const start = Math.min(cursor, cursor + distance);
    const end = start + Math.abs(distance);
    this.#owner.line = line.slice(0, start) + text + line.slice(end);
    this.#owner.cursor = start + text.length;
    return line.slice(start, end);
  }

  /** @param {string} text */
  insert(text) {
    const owner = this.#owner;
    // Completion is off within a paste, which is drawn once, at its end.
    const isPlain = this.#session.isDumb || !owner.isCompletionEnabled;
    const row = isPlain || owner.cursor < owner.line.length ? NaN : owner.getCursorPos().rows;
    this.#save();
    this.#splice(0, text);
    if (isPlain || owner.getCursorPos().rows === row) owner._writeToOutput(text);
    else owner._refreshLine();
  }

  /** @param {Motion} motion */
  #delete(motion) {
    const distance = this.#measure(motion);
    if (distance === 0) return;
    this.#save();
    this.#splice(distance, '');
    this.#owner._refreshLine();
  }

  /** @param {Motion} motion */
  #kill(motion) {
    this.#save();
    const text = this.#splice(this.#measure(motion), '');
    if (text && text !== this.#kills[0]) {
      this.#kills = [text, ...this.#kills].slice(0, MAX_KILLS);
      this.#killIndex = 0;
    }
    this.#owner._refreshLine();
  }

  #yank() {
    this.#hasYanked = this.#kills.length > 0;
    if (this.#hasYanked) this.#owner._insertString(this.#kills[this.#killIndex]);
  }

  #yankOlder() {
    if (!this.#hasYanked || this.#kills.length < 2) return;
    const { length } = this.#kills[this.#killIndex];
    this.#killIndex = (this.#killIndex + 1) % this.#kills.length;
    this.#splice(-length, this.#kills[this.#killIndex]);
    this.#owner._refreshLine();
  }

  /** @param {string} text */
  #type(text) {
    text.split(/\r\n|[\r\n\u2028\u2029]/).forEach((part, index) => {
      if (index > 0) this.#owner._line();
      this.#owner._insertString(part);
    });
  }

  #clearScreen() {
    cursorTo(this.#owner.output, 0, 0);
    clearScreenDown(this.#owner.output);
    this.#owner._refreshLine();
  }

  #suspend() {
    const owner = this.#owner;
    if (owner.emit('SIGTSTP')) return;
    process.once('SIGCONT', () => {
      if (owner.pause()) owner.emit('SIGCONT');
      owner._setRawMode(true);
      owner._refreshLine();
    });
    owner._setRawMode(false);
    process.kill(process.pid, 'SIGTSTP');
  }

  finishLine() {
    const line = this.#owner._addHistory();
    this.#undos = [];
    this.#redos = [];
    this.#owner.clearLine();
    this.#owner._onLine(line);
  }

  /** @param {boolean} isSearching */
  #followSearch(isSearching) {
    const owner = this.#owner;
    if (isSearching) {
      if (!owner.line.includes('\n')) this.#search ??= owner.line.slice(0, owner.cursor);
    } else if (this.#search !== undefined) {
      this.#search = undefined;
      if (owner.historyIndex === owner.history.length) owner.historyIndex = -1;
    }
  }

  /**
   * To the next row of the line, or past its last one to the history.
   * @param {number} step 1 for up, -1 for down
   */
  #moveUp(step) {
    const { line, cursor } = this.#owner;
    /** @type {string[]} */
    const rows = line.split('\n');
    const before = line.slice(0, cursor).split('\n');
    const target = before.length - 1 - step;
    if (!(target in rows)) {
      this.#column = undefined;
      return this.#recall(step);
    }
    const { cols } = this.#owner.getCursorPos();
    const { length } = rows[target];
    // As in Node, a column is compared with the row's text, and not with its prompt as well.
    if (cols > length + 1) this.#column ??= cols;
    const column = this.#column ?? cols;
    const offset = (this.#column ?? 0) > length ? length : Math.max(0, column - ROW_PROMPT.length);
    if (column <= length) this.#column = undefined;
    const start = rows.slice(0, target).reduce((sum, row) => sum + row.length + 1, 0);
    moveBy(this.#owner, start + offset - cursor);
  }

  /** @param {number} step */
  #recall(step) {
    const line = recall(this.#owner, step, this.#search ?? '');
    if (line === undefined) return;
    this.#save();
    Object.assign(this.#owner, { line, cursor: line.length })._refreshLine();
  }

  /** @param {boolean} again a second Tab lists the candidates */
  complete(again) {
    const owner = this.#owner;
    owner.pause();
    this.#session.complete(owner.line.slice(0, owner.cursor), (error, result) => {
      owner.resume();
      if (error) owner._writeToOutput(`Tab completion error: ${inspect(error)}`);
      else if (result[0]?.length > 0) this.#offer(result[0], result[1], again);
    });
  }

  /**
   * @param {string[]} candidates
   * @param {string} typed
   * @param {boolean} again
   */
  #offer(candidates, typed, again) {
    const owner = this.#owner;
    const words = candidates.filter(Boolean);
    const prefix = words.length > 0 ? commonPrefix(words) : '';
    if (typed.startsWith(prefix)) {
      if (!again) return;
      this.#save();
      owner._writeToOutput(layOut(candidates, owner.columns));
    } else if (prefix.startsWith(typed)) {
      return this.#owner._insertString(prefix.slice(typed.length));
    } else {
      this.#splice(-typed.length, prefix);
    }
    owner._refreshLine();
  }
}

module.exports = { Editor };
