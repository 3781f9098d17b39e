'use strict';
// Reading a stream line by line: what both forms of readline's Interface share.

const { AbortError, abortError, codedError, invalidArgValue } = require('../../agent/errors');
const validate = require('../../agent/validate');
const { abortUntil, addAbortListener } = require('../events/abort_listener');
const EventEmitter = require('../modules/events');
const process = require('../modules/process');
const { StringDecoder } = require('../modules/string_decoder');
const { legacyBase } = require('../util/legacy_class');

const screen = () => require('./screen');

const LINE_END = /\r\n|[\r\n\u2028\u2029]/;
const MIN_CRLF_DELAY = 100;
const MAX_UNREAD_LINES = 1024;

/** The method behind `question`. */
const ASK = Symbol('ask');

/** The method that calls the completer. */
const COMPLETE = Symbol('complete');

/** Undocumented methods that each do what one key does. */
const KEY_METHODS = {
  _wordLeft: 'ctrl+left',
  _wordRight: 'ctrl+right',
  _deleteLeft: 'backspace',
  _deleteRight: 'delete',
  _deleteWordLeft: 'ctrl+backspace',
  _deleteWordRight: 'ctrl+delete',
  _deleteLineLeft: 'ctrl+u',
  _deleteLineRight: 'ctrl+k',
  _historyNext: 'ctrl+n',
  _historyPrev: 'ctrl+p',
};

/** @param {any} options */
function checkOptions({ completer, escapeCodeTimeout, history, historySize, signal, tabSize }) {
  if (tabSize !== undefined) validate.validateUint32(tabSize, 'tabSize', true);
  if (escapeCodeTimeout !== undefined && !Number.isFinite(escapeCodeTimeout))
    throw invalidArgValue('input.escapeCodeTimeout', escapeCodeTimeout);
  if (signal) validate.validateAbortSignal(signal, 'options.signal');
  if (history !== undefined) validate.validateArray(history, 'history');
  if (historySize !== undefined) validate.validateNumber(historySize, 'size', 0);
  if (completer !== undefined && typeof completer !== 'function')
    throw invalidArgValue('completer', completer);
}

class BaseInterface extends legacyBase(EventEmitter) {
  line = '';
  cursor = 0;
  historyIndex = -1;
  prevRows = 0;
  isCompletionEnabled = true;
  /** @type {boolean | undefined} */
  paused;

  /** @type {{answer(line: string): void, fail?(error: Error): void, oldPrompt: string} | null} */
  #question = null;
  #isDumb = process.env.TERM === 'dumb';
  /** @type {import('./editor').Editor | undefined} */
  #madeEditor;
  #decoder = new StringDecoder('utf8');
  #partialLine = '';
  /** When the last chunk ended with a CR, whose LF may come with the next. */
  #returnAt = NaN;
  /** @type {object | undefined} */
  #lines;

  /**
   * @param {any} input or an object with all the options
   * @param {any} [output]
   * @param {Function} [completer]
   * @param {boolean} [terminal]
   */
  constructor(input, output, completer, terminal) {
    super();
    const options = input?.input ? input : { input, output, completer, terminal };
    checkOptions(options);

    this.input = options.input;
    this.output = options.output;
    this.completer = options.completer;
    this.terminal = Boolean(options.terminal ?? this.output?.isTTY);
    this.crlfDelay = Math.max(MIN_CRLF_DELAY, options.crlfDelay || 0);
    this.escapeCodeTimeout = options.escapeCodeTimeout ?? 500;
    this.tabSize = options.tabSize ?? 8;
    this.history = options.history ?? [];
    this.historySize = options.historySize ?? 30;
    this.removeHistoryDuplicates = Boolean(options.removeHistoryDuplicates);
    this._prompt = options.prompt === undefined ? '> ' : options.prompt;

    this.#listen(this.input, 'error', (error) => this.emit('error', error));
    if (this.terminal) this.#startEditing();
    else this.#listen(this.input, 'data', (chunk) => this._normalWrite(chunk));
    this.#listen(this.input, 'end', () => this.#receiveEnd());

    if (options.signal) abortUntil(options.signal, this, 'close', () => this.close());
    this.input.resume();
  }

  get columns() {
    return this.output?.columns || Infinity;
  }

  getPrompt() {
    return this._prompt;
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    this._prompt = prompt;
  }

  /** @param {boolean} [keepCursor] */
  prompt(keepCursor) {
    if (this.paused) this.resume();
    if (!this.terminal || this.#isDumb) return this._writeToOutput(this._prompt);
    if (!keepCursor) this.cursor = 0;
    this._refreshLine();
  }

  /**
   * @param {any} data
   * @param {object} [key]
   */
  write(data, key) {
    this.#checkOpen();
    if (this.paused) this.resume();
    if (this.terminal) this._ttyWrite(data, key);
    else this._normalWrite(data);
  }

  pause() {
    return this.#setPaused(true);
  }

  resume() {
    return this.#setPaused(false);
  }

  close() {
    if (this.closed) return;
    this.pause();
    if (this.terminal) this._setRawMode(false);
    this.closed = true;
    this.emit('close');
  }

  /** @returns {{cols: number, rows: number}} */
  getCursorPos() {
    return screen().positionAfter(this, this._prompt + this.line.slice(0, this.cursor));
  }

  clearLine() {
    this._moveCursor(Infinity);
    this._writeToOutput('\r\n');
    Object.assign(this, { line: '', cursor: 0, prevRows: 0 });
  }

  // Node does not document the methods that begin with `_`, but libraries of prompts call them, and
  // override them to hide a password.

  /** @param {string} text */
  _writeToOutput(text) {
    validate.validateString(text, 'stringToWrite');
    this.output?.write(text);
  }

  /**
   * @param {unknown} text
   * @param {object} [key]
   */
  _ttyWrite(text, key) {
    this.#editor.press(text, key || {});
  }

  /** @param {Buffer | string} [chunk] */
  _normalWrite(chunk) {
    if (chunk !== undefined) this.#receive(chunk);
  }

  /** @param {string} line */
  _onLine(line) {
    const question = this.#takeQuestion();
    if (question) question.answer(line);
    else this.emit('line', line);
  }

  /** @param {string} text */
  _insertString(text) {
    this.#editor.insert(text);
  }

  _line() {
    this.#editor.finishLine();
  }

  _addHistory() {
    const { line } = this;
    require('./history').remember(this);
    return line;
  }

  /** @param {boolean} again */
  _tabComplete(again) {
    this.#editor.complete(again);
  }

  static {
    for (const [name, chord] of Object.entries(KEY_METHODS)) {
      /** @this {BaseInterface} */
      const value = function () {
        this.#editor.perform(chord);
      };
      Object.defineProperty(this.prototype, name, { value, writable: true, configurable: true });
    }
  }

  _refreshLine() {
    screen().redraw(this);
  }

  /** @param {number} distance */
  _moveCursor(distance) {
    screen().moveBy(this, distance);
  }

  _getCursorPos() {
    return this.getCursorPos();
  }

  /** @param {string} text */
  _getDisplayPos(text) {
    return screen().positionAfter(this, text);
  }

  /** @param {boolean} isRaw */
  _setRawMode(isRaw) {
    const wasRaw = this.input.isRaw;
    this.input.setRawMode?.(isRaw);
    return wasRaw;
  }

  /**
   * @param {string} text
   * @param {(error: unknown, result?: unknown) => void} callback
   */
  [COMPLETE](text, callback) {
    if (this.completer.length === 2) this.completer(text, callback);
    else callback(null, this.completer(text));
  }

  [Symbol.dispose]() {
    this.close();
  }

  [Symbol.asyncIterator]() {
    const options = { close: ['close'], highWaterMark: MAX_UNREAD_LINES };
    const { EventIterator } = require('../events/awaiting');
    return (this.#lines ??= new EventIterator(this, 'line', options, ([line]) => line));
  }

  /**
   * @param {string} query
   * @param {AbortSignal | undefined} signal
   * @param {(line: string) => void} resolve
   * @param {(error: Error) => void} [reject]
   */
  [ASK](query, signal, resolve, reject) {
    if (signal) validate.validateAbortSignal(signal, 'options.signal');
    const fail = () => reject?.(abortError(signal));
    if (signal?.aborted) return fail();
    this.#checkOpen();

    const cancel = () => {
      if (this.#takeQuestion()) this.clearLine();
      fail();
    };
    const listening = signal ? addAbortListener(signal, cancel) : undefined;
    const answer = (/** @type {string} */ line) => {
      listening?.[Symbol.dispose]();
      resolve(line);
    };
    if (!this.#question) {
      this.#question = { answer, fail: reject, oldPrompt: this._prompt };
      this.setPrompt(query);
    }
    this.prompt();
  }

  #takeQuestion() {
    const question = this.#question;
    this.#question = null;
    if (question) this.setPrompt(question.oldPrompt);
    return question;
  }

  #checkOpen() {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.#checkOpen();
    if (Boolean(this.paused) === paused) return undefined;
    const action = paused ? 'pause' : 'resume';
    this.input[action]();
    this.paused = paused;
    this.emit(action);
    return this;
  }

  /**
   * Until the interface closes.
   * @param {any} emitter
   * @param {string} event
   * @param {(...args: any[]) => void} listener
   */
  #listen(emitter, event, listener) {
    emitter.on(event, listener);
    this.once('close', () => emitter.removeListener(event, listener));
  }

  /** @returns {import('./editor').Editor} */
  get #editor() {
    return (this.#madeEditor ??= new (require('./editor').Editor)(this, {
      isDumb: this.#isDumb,
      complete: (text, callback) => this[COMPLETE](text, callback),
      quit: (keys) => {
        this.close();
        this.#question?.fail?.(new AbortError(`Aborted with ${keys}`));
      },
    }));
  }

  #startEditing() {
    require('./keys').emitKeypressEvents(this.input, this);
    this.#listen(this.input, 'keypress', (text, key) => this._ttyWrite(text, key));
    if (this.output) this.#listen(this.output, 'resize', () => this._refreshLine());
    this._setRawMode(true);
  }

  /** @param {Buffer | string} chunk */
  #receive(chunk) {
    let text = this.#decoder.write(chunk);
    if (text === '') return;
    const endsWithReturn = text.endsWith('\r');
    if (text[0] === '\n' && Date.now() - this.#returnAt <= this.crlfDelay) text = text.slice(1);
    this.#returnAt = endsWithReturn ? Date.now() : NaN;

    const lines = text.split(/[\r\u2028\u2029]/.test(text) ? LINE_END : '\n');
    lines[0] = this.#partialLine + lines[0];
    this.#partialLine = lines.pop() ?? '';
    for (const line of lines) this._onLine(line);
  }

  #receiveEnd() {
    const rest = this.#partialLine || this.line;
    if (rest) this.emit('line', rest);
    this.close();
  }
}

module.exports = { ASK, COMPLETE, BaseInterface };
