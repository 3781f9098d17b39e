'use strict';
// Reading a stream line by line: what both forms of readline's Interface share.

const { abortError, codedError, invalidArgValue } = require('../../agent/errors');
const { validateAbortSignal } = require('../../agent/validate');
const { abortUntil, addAbortListener } = require('../events/abort_listener');
const EventEmitter = require('../modules/events');
const { StringDecoder } = require('../modules/string_decoder');

const LINE_END = /\r\n|[\r\n\u2028\u2029]/;
const MIN_CRLF_DELAY = 100;
const MAX_UNREAD_LINES = 1024;

/** The method behind `question`. */
const ASK = Symbol('ask');

class BaseInterface extends EventEmitter {
  line = '';
  cursor = 0;
  paused = false;
  closed = false;

  #prompt;
  /** @type {{query: string, answer: (line: string) => void} | null} */
  #question = null;
  /** @type {import('./editor').Editor | undefined} Only on a terminal. */
  #editor;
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
    if (options.completer !== undefined && typeof options.completer !== 'function') {
      throw invalidArgValue('completer', options.completer);
    }
    validateAbortSignal(options.signal, 'options.signal');

    this.input = options.input;
    this.output = options.output;
    this.completer = options.completer;
    this.terminal = Boolean(options.terminal ?? this.output?.isTTY);
    this.crlfDelay = Math.max(MIN_CRLF_DELAY, options.crlfDelay ?? 0);
    this.escapeCodeTimeout = options.escapeCodeTimeout;
    this.history = options.history ?? [];
    this.historySize = options.historySize ?? 30;
    this.removeHistoryDuplicates = Boolean(options.removeHistoryDuplicates);
    this.#prompt = options.prompt ?? '> ';

    this.#listen(this.input, 'error', (error) => this.emit('error', error));
    if (this.terminal) this.#startEditing();
    else this.#listen(this.input, 'data', (chunk) => this.#receive(chunk));
    this.#listen(this.input, 'end', () => this.#receiveEnd());

    if (options.signal) abortUntil(options.signal, this, 'close', () => this.close());
    this.input.resume();
  }

  get columns() {
    return this.output?.columns || Infinity;
  }

  getPrompt() {
    return this.#question?.query ?? this.#prompt;
  }

  /** @param {string} prompt */
  setPrompt(prompt) {
    if (this.#question) this.#question.query = prompt;
    else this.#prompt = prompt;
  }

  /** @param {boolean} [keepCursor] */
  prompt(keepCursor) {
    if (this.paused) this.resume();
    if (!keepCursor) this.cursor = 0;
    if (this.#editor) this.#editor.redraw();
    else this._writeToOutput(this.getPrompt());
  }

  /**
   * @param {any} data
   * @param {object} [key]
   */
  write(data, key) {
    this.resume();
    if (this.#editor) this.#editor.press(data, key ?? undefined);
    else if (data !== undefined) this.#receive(data);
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
    if (this.terminal) this.input.setRawMode?.(false);
    this.closed = true;
    this.emit('close');
  }

  getCursorPos() {
    return this.#editor?.position() ?? { cols: this.getPrompt().length, rows: 0 };
  }

  clearLine() {
    if (this.#editor) this.#editor.newLine();
    else this._writeToOutput('\r\n');
  }

  /**
   * Programs override this to hide a password.
   * @param {string} text
   */
  _writeToOutput(text) {
    this.output?.write(text);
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
    validateAbortSignal(signal, 'options.signal');
    const fail = () => reject?.(abortError(signal));
    if (signal?.aborted) return fail();
    this.#checkOpen();

    const cancel = () => {
      this.#question = null;
      this.clearLine();
      fail();
    };
    const listening = signal && addAbortListener(signal, cancel);
    const answer = (/** @type {string} */ line) => {
      listening?.[Symbol.dispose]();
      resolve(line);
    };
    this.#question ??= { query, answer };
    this.prompt();
  }

  #checkOpen() {
    if (this.closed) throw codedError(Error, 'ERR_USE_AFTER_CLOSE', 'readline was closed');
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    this.#checkOpen();
    if (this.paused === paused) return undefined;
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

  #startEditing() {
    const editor = new (require('./editor').Editor)(this, (line) => this.#accept(line));
    this.#editor = editor;
    require('./keys').emitKeypressEvents(this.input, this);
    this.#listen(this.input, 'keypress', (text, key) => editor.press(text, key));
    if (this.output) this.#listen(this.output, 'resize', () => editor.redraw());
    this.input.setRawMode?.(true);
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
    for (const line of lines) this.#accept(line);
  }

  #receiveEnd() {
    const rest = this.#partialLine || this.line;
    if (rest) this.emit('line', rest);
    this.close();
  }

  /** @param {string} line */
  #accept(line) {
    const question = this.#question;
    this.#question = null;
    if (question) question.answer(line);
    else this.emit('line', line);
  }
}

module.exports = { ASK, BaseInterface };
