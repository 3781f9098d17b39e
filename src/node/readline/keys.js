'use strict';
// From a terminal's bytes to 'keypress' events.

const { StringDecoder } = require('../modules/string_decoder');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');

/**
 * @typedef {object} Key
 * @property {string} sequence
 * @property {string | undefined} name
 * @property {boolean} ctrl
 * @property {boolean} meta
 * @property {boolean} shift
 * @property {string} [code]
 */

const ESCAPE = '\x1b';
const ESCAPE_TIMEOUT = 500;

/* eslint-disable no-control-regex -- escape sequences are what this file reads */
const KEY = /\x1b{1,2}(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)[^]|\x1b{0,2}[^]/gu;
const UNFINISHED = /^\x1b{1,2}(?:O\d?|\[\[?\d{0,3}(?:;\d?)?)?$/;
const CONTROL_SEQUENCE = /^\x1b{1,2}(\[\[?|O)(\d*)(?:;(\d?))?([^])$/u;
/* eslint-enable no-control-regex */
const KNOWN_CODE = /^(?:[[O][A-Sa-e]|\[Z|\[\d+~|\[[235-8][$^]|\[\[(?:[A-E]|[56]~))$/;

/** @type {Record<string, string>} */
const CHARACTER_NAMES = {
  '\r': 'return',
  '\n': 'enter',
  '\t': 'tab',
  '\b': 'backspace',
  '\x7f': 'backspace',
  ' ': 'space',
  [ESCAPE]: 'escape',
};

/** @type {Record<string, string>} By a sequence's last letter, or else by its number. */
// prettier-ignore
const SEQUENCE_NAMES = {
  A: 'up', B: 'down', C: 'right', D: 'left', E: 'clear', F: 'end', H: 'home', Z: 'tab',
  a: 'up', b: 'down', c: 'right', d: 'left', e: 'clear',
  P: 'f1', Q: 'f2', R: 'f3', S: 'f4',
  1: 'home', 2: 'insert', 3: 'delete', 4: 'end', 5: 'pageup', 6: 'pagedown', 7: 'home', 8: 'end',
  11: 'f1', 12: 'f2', 13: 'f3', 14: 'f4', 15: 'f5', 17: 'f6', 18: 'f7', 19: 'f8', 20: 'f9',
  21: 'f10', 23: 'f11', 24: 'f12', 200: 'paste-start', 201: 'paste-end',
};

/**
 * xterm gives the modifiers as a number. rxvt tells them by the last character, and the Linux
 * console has function keys of its own.
 * @param {RegExpExecArray} match of CONTROL_SEQUENCE
 * @returns {Key}
 */
function describeControl([sequence, opener, number, modifiers, last]) {
  const isNumbered = '~^$'.includes(last);
  const isKey = isNumbered || number.length < 2;
  const held = isKey ? Number(modifiers || (isNumbered ? '' : number) || 1) - 1 : 0;
  const code = opener + (isNumbered || !isKey ? number : '') + last;
  const isKnown = KNOWN_CODE.test(code);
  const isConsoleKey = opener === '[[' && !isNumbered;
  const name = isConsoleKey
    ? `f${'ABCDE'.indexOf(last) + 1}`
    : SEQUENCE_NAMES[isNumbered ? number : last];
  return {
    sequence,
    name: (isKnown && name) || 'undefined',
    ctrl: (held & 4) !== 0 || (isKnown && /\^|O[a-e]/.test(code)),
    meta: (held & 10) !== 0,
    shift: (held & 1) !== 0 || (isKnown && /[$Z]|\[[a-e]/.test(code)),
    code,
  };
}

/**
 * @param {string} sequence
 * @returns {Key}
 */
function describeKey(sequence) {
  const control = CONTROL_SEQUENCE.exec(sequence);
  if (control) return describeControl(control);

  const meta = sequence[0] === ESCAPE;
  const character = [...sequence].at(-1) ?? '';
  const ctrl = !meta && !(character in CHARACTER_NAMES) && character <= '\x1a';
  const letter = ctrl ? String.fromCharCode(character.charCodeAt(0) + 96) : character;
  const isNamed = ctrl || /^[a-z\d]$/i.test(letter);
  const name = isNamed ? letter.toLowerCase() : CHARACTER_NAMES[character];
  return { sequence, name, ctrl, meta, shift: /^[A-Z]$/.test(character) };
}

/** @type {WeakSet<object>} */
const decoded = new WeakSet();

/**
 * @param {import('node:events').EventEmitter} input
 * @param {{escapeCodeTimeout?: number, isCompletionEnabled?: boolean}} [settings]
 */
function emitKeypressEvents(input, settings = {}) {
  if (decoded.has(input)) return;
  decoded.add(input);
  const decoder = new StringDecoder('utf8');
  let unfinished = '';
  /** @type {unknown} */
  let timer;

  /**
   * @param {string} sequence
   * @param {boolean} isLast a tab within pasted text is only a tab
   */
  function emitKey(sequence, isLast) {
    settings.isCompletionEnabled = isLast;
    input.emit('keypress', sequence[0] === ESCAPE ? undefined : sequence, describeKey(sequence));
  }

  /** Only time tells the Escape key from the start of a sequence. */
  function giveUpWaiting() {
    const sequence = unfinished;
    unfinished = '';
    emitKey(sequence, true);
  }

  /** @param {Buffer | string} chunk */
  function onData(chunk) {
    if (input.listenerCount('keypress') === 0) {
      input.off('data', onData).on('newListener', onNewListener);
      return;
    }
    clearTimeout(timer);
    const text = unfinished + decoder.write(chunk);
    unfinished = '';
    for (const { 0: sequence, index } of text.matchAll(KEY)) {
      if (sequence[0] === ESCAPE && UNFINISHED.test(text.slice(index))) {
        unfinished = text.slice(index);
        break;
      }
      emitKey(sequence, index + sequence.length === text.length);
    }
    if (unfinished.endsWith(ESCAPE))
      timer = setTimeout(giveUpWaiting, settings.escapeCodeTimeout ?? ESCAPE_TIMEOUT);
  }

  /** @param {unknown} event */
  function onNewListener(event) {
    if (event === 'keypress') input.off('newListener', onNewListener).on('data', onData);
  }

  if (input.listenerCount('keypress') > 0) input.on('data', onData);
  else input.on('newListener', onNewListener);
}

module.exports = { emitKeypressEvents };
