'use strict';
// fs.Dir: an open folder, read one entry at a time.

const { codedError, invalidThis, missingArgs } = require('../../agent/errors');
const { validateFunction, validateUint32 } = require('../../agent/validate');
const { fs: constants } = require('../constants_binding');
const { childPath, needsBytes } = require('./arguments');
const { listEntries, toDirents } = require('./folders');
const binding = require('./fs_binding');
const { nextTick, runLater, runNow, step } = require('./plan');

/** @typedef {import('./arguments').Path} Path */
/** @typedef {import('./arguments').Options} Options */
/** @typedef {import('./fs_binding').Callback} Callback */
/** @typedef {import('./plan').Steps} Steps */

const { apis, BLOCKING, CALLBACK } = binding;

class Dir {
  #fd;
  #path;
  #options;
  #closed = false;
  /** @type {any[]} Those that were read but not yet asked for, last first. */
  #entries = [];
  /** @type {Path[]} */
  #subfolders = [];
  /** @type {(() => void)[]} Calls take turns. The first is in progress. */
  #calls = [];

  /**
   * @param {number} fd
   * @param {Path} path
   * @param {Options} options
   */
  constructor(fd, path, options) {
    if (fd === undefined || fd === null) throw missingArgs('handle');
    this.#fd = fd;
    this.#path = path;
    this.#options = options;
  }

  get path() {
    if (!(#path in this)) throw invalidThis('Dir');
    return this.#path;
  }

  /** @param {Callback} [callback] */
  read(callback) {
    if (callback) this.#checkOpen();
    return this.#later(this.#read(Boolean(callback)), callback);
  }

  readSync() {
    return this.#now(this.#read(false));
  }

  /** @param {Callback} [callback] */
  close(callback) {
    return this.#later(this.#close(), callback);
  }

  closeSync() {
    this.#now(this.#close());
  }

  async *entries() {
    try {
      for (let entry; (entry = await this.read());) yield entry;
    } finally {
      await this.close();
    }
  }

  [Symbol.asyncIterator]() {
    return this.entries();
  }

  [Symbol.dispose]() {
    if (!this.#closed) this.closeSync();
  }

  async [Symbol.asyncDispose]() {
    if (!this.#closed) await this.close();
  }

  #checkOpen() {
    if (this.#closed) throw codedError(Error, 'ERR_DIR_CLOSED', 'Directory handle was closed');
  }

  /**
   * @param {boolean} neverAtOnce
   * @returns {Steps}
   */
  *#read(neverAtOnce) {
    this.#checkOpen();
    const { encoding, recursive } = this.#options;
    if (this.#entries.length === 0) {
      const listing = yield step(binding.readdir, [this.#fd, needsBytes(encoding)]);
      this.#entries = toDirents(listing, this.#path, encoding).reverse();
    } else if (neverAtOnce) {
      yield nextTick;
    }
    for (let folder; this.#entries.length === 0 && (folder = this.#subfolders.shift());) {
      this.#entries = (yield listEntries(folder, encoding)).reverse();
    }
    const entry = this.#entries.pop() ?? null;
    if (recursive && entry?.isDirectory()) {
      this.#subfolders.push(childPath(entry.parentPath, entry.name));
    }
    return entry;
  }

  /** @returns {Steps} */
  *#close() {
    if (this.#closed) yield nextTick;
    this.#checkOpen();
    this.#closed = true;
    yield step(binding.close, [this.#fd]);
  }

  /** @param {Steps} steps */
  #now(steps) {
    if (this.#calls.length > 0) {
      const message =
        'Cannot do synchronous work on directory handle with concurrent asynchronous operations';
      throw codedError(Error, 'ERR_DIR_CONCURRENT_OPERATION', message);
    }
    return runNow(apis.opendir + BLOCKING, steps);
  }

  /**
   * @param {Steps} steps
   * @param {Callback} [callback]
   * @returns {Promise<any> | undefined}
   */
  #later(steps, callback) {
    if (callback === undefined) {
      return new Promise((resolve, reject) => {
        this.#later(steps, (error, result) => (error ? reject(error) : resolve(result)));
      });
    }
    validateFunction(callback, 'callback');
    const start = () => {
      runLater(apis.opendir + CALLBACK, steps, (...outcome) => {
        this.#calls.shift();
        if (this.#calls.length > 0) require('../modules/process').nextTick(this.#calls[0]);
        callback(...outcome);
      });
    };
    if (this.#calls.push(start) === 1) start();
  }
}

/**
 * @param {Path} path
 * @param {Options} options
 */
function opendir(path, options) {
  const { bufferSize = 1 } = options;
  validateUint32(bufferSize, 'options.bufferSize', true);
  const flags = constants.O_RDONLY | constants.O_DIRECTORY;
  return step(binding.opendir, [path, flags], (fd) => new Dir(fd, path, options));
}

module.exports = { Dir, opendir };
