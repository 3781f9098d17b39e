'use strict';
// fs.Utf8Stream: a light writer for logs, which gathers small writes into few system calls.

const { codedError, invalidArgType, invalidArgValue } = require('../../agent/errors');
const {
  validateBoolean,
  validateFunction,
  validateObject,
  validateOneOf,
  validateString,
  validateUint32,
} = require('../../agent/validate');
const { Buffer } = require('../modules/buffer');
const EventEmitter = require('../modules/events');
const { dirname } = require('../modules/path');
const { nextTick, setInterval, setTimeout, clearInterval } = require('../timers/timers_binding');
const { Batches } = require('./batches');

/** @typedef {(error?: any, result?: any) => void} Callback */

const HIGH_WATER_MARK = 16387;
const RETRY_DELAY = 100;
const SIZES = { minLength: 0, maxLength: 0, maxWrite: 16384, periodicFlush: 0 };
const SWITCHES = ['sync', 'fsync', 'append', 'mkdir'];
const USED_FUNCTIONS = 'write writeSync fsync fsyncSync close open mkdir mkdirSync'.split(' ');

/** @param {string} problem */
const invalidState = (problem) =>
  codedError(Error, 'ERR_INVALID_STATE', `Invalid state: ${problem}`);
const destroyedError = () => invalidState('Utf8Stream is destroyed');

function sleepBeforeRetry() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_DELAY);
}

/** @param {Record<string, any>} options */
function toSettings(options) {
  validateObject(options, 'options');
  const { append = true, contentMode = 'utf8', fs = {} } = options;
  validateObject(fs, 'options.fs');
  /** @type {Record<string, any>} */
  const settings = { ...options, append, contentMode };
  settings.fs = Object.setPrototypeOf({ ...fs }, require('../modules/fs'));
  for (const name of USED_FUNCTIONS) validateFunction(settings.fs[name], `options.fs.${name}`);
  for (const [name, size] of Object.entries(SIZES)) {
    validateUint32((settings[name] ||= size), `options.${name}`);
  }
  for (const name of SWITCHES) validateBoolean((settings[name] ||= false), `options.${name}`);
  validateFunction((settings.retryEAGAIN ||= () => true), 'options.retryEAGAIN');
  validateOneOf(contentMode, 'options.contentMode', ['buffer', 'utf8']);
  if (settings.minLength >= settings.maxWrite) {
    const reason = `should be smaller than maxWrite (${settings.maxWrite})`;
    throw invalidArgValue('minLength', settings.minLength, reason, RangeError);
  }
  return settings;
}

class Utf8Stream extends EventEmitter {
  #settings;
  #batches;
  #fd = -1;
  /** @type {string | null} */
  #file = null;
  /** @type {'opening' | 'writing' | 'idle'} */
  #activity = 'idle';
  #isEnding = false;
  #isDestroyed = false;
  #wantsReopen = false;
  #isDrainDue = false;
  /** How many calls of `flush` wait for all to be written. */
  #flushes = 0;
  /** @type {any} */
  #timer;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    super();
    this.#settings = toSettings(options);
    const { fd, dest, maxWrite, periodicFlush } = this.#settings;
    this.#batches = new Batches(maxWrite);
    const target = fd ?? dest;
    if (typeof target === 'string') {
      this.#open(target);
    } else if (typeof target === 'number') {
      this.#fd = target;
      nextTick(() => this.emit('ready'));
    } else {
      throw invalidArgType('fd', ['number', 'string'], target);
    }
    if (periodicFlush) this.#timer = setInterval(() => this.flush(), periodicFlush).unref();
  }

  /** @param {any} data */
  write(data) {
    if (this.#isDestroyed) throw destroyedError();
    const { contentMode, maxLength, minLength } = this.#settings;
    const batches = this.#batches;
    if (contentMode === 'utf8') validateString(data, 'data');
    else if (!Buffer.isBuffer(data)) throw invalidArgType('data', 'Buffer', data);
    if (maxLength && batches.length + data.length > maxLength) {
      this.emit('drop', data);
    } else {
      batches.add(data);
      if (!this.writing && batches.length >= minLength) this.#writeBatch();
    }
    return batches.length < Math.max(minLength, HIGH_WATER_MARK);
  }

  /** @param {Callback} [callback] */
  flush(callback = () => {}) {
    validateFunction(callback, 'cb');
    if (this.#isDestroyed) return callback(destroyedError());
    const { fs, fsync, minLength } = this.#settings;
    if (minLength === 0) return callback();
    /** @type {Callback} */
    const settle = (error) => {
      this.#flushes--;
      this.off('drain', settle).off('finish', settle).off('error', settle);
      if (error || fsync || this.#isDestroyed) return callback(error);
      fs.fsync(this.#fd, (/** @type {any} */ failure) =>
        callback(failure?.code === 'EBADF' ? undefined : failure),
      );
    };
    this.#flushes++;
    this.on('drain', settle).on('finish', settle).on('error', settle);
    if (!this.writing) this.#writeBatch();
  }

  flushSync() {
    if (this.#isDestroyed) throw destroyedError();
    if (this.#fd < 0) throw invalidState('Invalid file descriptor');
    const batches = this.writing ? this.#batches.takeWaiting() : this.#batches;
    while (batches.length > 0) {
      batches.advance();
      batches.consume(this.#writeNow(batches));
    }
    try {
      this.#settings.fs.fsyncSync(this.#fd);
    } catch {
      // A pipe or a terminal has nothing to flush.
    }
  }

  /** @param {string} [file] */
  reopen(file) {
    if (this.#isDestroyed) throw destroyedError();
    if (this.#activity === 'opening') return void this.once('ready', () => this.reopen(file));
    if (this.#isEnding) return;
    if (!this.#file) {
      const message = 'Operation failed: Unable to reopen a file descriptor, you must pass a file';
      throw codedError(Error, 'ERR_OPERATION_FAILED', message);
    }
    this.#file = file || this.#file;
    this.#wantsReopen = this.writing;
    if (!this.writing) this.#open(this.#file);
  }

  end() {
    if (this.#isDestroyed) throw destroyedError();
    if (this.#activity === 'opening') return void this.once('ready', () => this.end());
    this.#isEnding = true;
    if (!this.writing) this.#goOn();
  }

  destroy() {
    if (this.#isDestroyed) return;
    if (this.#fd < 0) return void this.once('ready', () => this.destroy());
    this.#isDestroyed = true;
    clearInterval(this.#timer);
    this.#batches.takeWaiting();
    const { fs, fsync } = this.#settings;
    /** @type {Callback} */
    const closed = (error) => {
      if (error) return void this.emit('error', error);
      if (this.#isEnding && !this.writing) this.emit('finish');
      this.emit('close');
    };
    const isOutput = this.#fd === 1 || this.#fd === 2;
    const close = () => (isOutput ? closed() : fs.close(this.#fd, closed));
    if (fsync) nextTick(close);
    else fs.fsync(this.#fd, close);
  }

  [Symbol.dispose]() {
    this.destroy();
  }

  get fd() {
    return this.#fd;
  }

  get file() {
    return this.#file;
  }

  get writing() {
    return this.#activity !== 'idle';
  }

  static {
    const shown = [...SWITCHES, 'contentMode', 'maxLength', 'minLength', 'mode', 'periodicFlush'];
    for (const name of shown) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        /** @this {Utf8Stream} */
        get() {
          return this.#settings[name];
        },
      });
    }
  }

  /** @param {string} file */
  #open(file) {
    const { append, fs, mkdir, mode, sync } = this.#settings;
    const flags = append ? 'a' : 'w';
    if (sync) {
      try {
        if (mkdir) fs.mkdirSync(dirname(file), { recursive: true });
        return this.#opened(file, fs.openSync(file, flags, mode));
      } catch (error) {
        nextTick(() => this.listenerCount('error') > 0 && this.emit('error', error));
        throw error;
      }
    }
    this.#activity = 'opening';
    /** @type {Callback} */
    const done = (error, fd) => (error ? this.#fail(error) : this.#opened(file, fd));
    /** @type {Callback} */
    const open = (error) => (error ? done(error) : fs.open(file, flags, mode, done));
    if (mkdir) fs.mkdir(dirname(file), { recursive: true }, open);
    else open();
  }

  /**
   * @param {string} file
   * @param {number} fd
   */
  #opened(file, fd) {
    const { fs, minLength, sync } = this.#settings;
    const old = this.#fd;
    this.#fd = fd;
    this.#file = file;
    this.#activity = 'idle';
    if (old >= 0) fs.close(old, (/** @type {any} */ error) => error && this.emit('error', error));
    if (sync) nextTick(() => this.emit('ready'));
    else this.emit('ready');
    if (this.#isDestroyed || this.writing) return;
    if (this.#batches.length > minLength || this.#flushes > 0) this.#writeBatch();
    else if (old >= 0) this.#drainSoon();
  }

  /** @param {Error} error */
  #fail(error) {
    this.#activity = 'idle';
    this.emit('error', error);
  }

  /**
   * @param {any} error
   * @param {Batches} batches
   */
  #mayRetry(error, { current, length }) {
    const isBusy = error.code === 'EAGAIN' || error.code === 'EBUSY';
    return isBusy && this.#settings.retryEAGAIN(error, current.length, length - current.length);
  }

  /** @param {Batches} batches */
  #argumentsFor({ current }) {
    return typeof current === 'string' ? [this.#fd, current, 'utf8'] : [this.#fd, current];
  }

  /**
   * @param {Batches} batches
   * @returns {number}
   */
  #writeNow(batches) {
    for (;;) {
      try {
        return this.#settings.fs.writeSync(...this.#argumentsFor(batches));
      } catch (error) {
        if (!this.#mayRetry(error, batches)) throw error;
      }
      sleepBeforeRetry();
    }
  }

  #writeBatch() {
    const batches = this.#batches;
    this.#activity = 'writing';
    if (this.#settings.sync) return this.#writeBlocking();
    /** @type {Callback} */
    const done = (error, count) => {
      if (error && this.#mayRetry(error, batches))
        setTimeout(() => this.#writeBatch(), RETRY_DELAY);
      else if (error) this.#fail(error);
      else if (this.#countWritten(count)) this.#writeBatch();
      else this.#goOn();
    };
    batches.advance();
    this.#settings.fs.write(...this.#argumentsFor(batches), done);
  }

  #writeBlocking() {
    try {
      do this.#batches.advance();
      while (this.#countWritten(this.#writeNow(this.#batches)));
    } catch (/** @type {any} */ error) {
      return this.#fail(error);
    }
    this.#goOn();
  }

  /**
   * Tells whether more is to be written at once.
   * @param {number} count
   */
  #countWritten(count) {
    const { fs, fsync, minLength } = this.#settings;
    const batches = this.#batches;
    this.emit('write', count);
    batches.consume(count);
    if (this.#isDestroyed) return false;
    if (batches.current.length > 0) return true;
    if (fsync) fs.fsyncSync(this.#fd);
    return !this.#wantsReopen && batches.length > (this.#flushes > 0 ? 0 : minLength);
  }

  /** No write is in progress. */
  #goOn() {
    this.#activity = 'idle';
    if (this.#wantsReopen && !this.#isEnding && !this.#isDestroyed) this.reopen();
    else if (this.#isEnding && this.#batches.length > 0 && !this.#isDestroyed) this.#writeBatch();
    else if (this.#isEnding) this.destroy();
    else if (this.#settings.sync) this.#drainSoon();
    else this.emit('drain');
  }

  #drainSoon() {
    if (this.#isDrainDue) return;
    this.#isDrainDue = true;
    nextTick(() => {
      this.#isDrainDue = false;
      this.emit('drain');
    });
  }
}

module.exports = { Utf8Stream };
