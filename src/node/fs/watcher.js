'use strict';
// fs.watch and fs.promises.watch.

const { abortError, codedError, invalidArgType, invalidArgValue } = require('../../agent/errors');
const { isRegExp } = require('../../agent/inspect/types');
const {
  validateBoolean,
  validateInteger,
  validateObject,
  validateOneOf,
} = require('../../agent/validate');
const { abortUntil } = require('../events/abort_listener');
const EventEmitter = require('../modules/events');
const { join } = require('../modules/path');
const process = require('../modules/process');
const { decode, toOptions, toTextPath } = require('./arguments');
const { callFailed } = require('./errors');
const { listEntries, lstat } = require('./folders');
const { apis, BLOCKING } = require('./fs_binding');
const { ignoring, runNow } = require('./plan');
const binding = require('./watch_binding');

/** @typedef {import('./arguments').Options} Options */

/** @param {import('./plan').Plan} plan */
function ifStillThere(plan) {
  return runNow(apis.readdir + BLOCKING, ignoring(['ENOENT', 'ENOTDIR', 'EACCES'], plan));
}

/**
 * @param {any} rule a glob pattern, a regular expression or a function
 * @param {string} name
 * @returns {(path: string) => unknown}
 */
function toIgnoreTest(rule, name) {
  if (typeof rule === 'function') return rule;
  if (isRegExp(rule)) return (path) => rule.test(path);
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  const pattern = require('../path/pattern').compilePattern(rule, { matchBase: true });
  return (path) => pattern.match(path);
}

/** @param {unknown} ignore */
function toIgnoreTests(ignore) {
  if (Array.isArray(ignore))
    return ignore.map((rule, i) => toIgnoreTest(rule, `options.ignore[${i}]`));
  return ignore === undefined || ignore === null ? [] : [toIgnoreTest(ignore, 'options.ignore')];
}

class FSWatcher extends EventEmitter {
  #root;
  #options;
  #referenced;
  #ignoreTests;
  /** @type {Map<string, import('./watch_binding').Watcher>} By folder, relative to the root. */
  #handles = new Map();

  /**
   * @param {string} root
   * @param {Options} options
   */
  constructor(root, options) {
    super();
    this.#root = root;
    this.#options = options;
    this.#referenced = options.persistent ?? true;
    this.#ignoreTests = toIgnoreTests(options.ignore);
    const status = this.#add('');
    if (status === 0) return;
    const error = Object.assign(callFailed(status, 'watch', root), { filename: root });
    if (error.code !== 'ENOENT' || options.throwIfNoEntry !== false) throw error;
  }

  close() {
    if (this.#handles.size === 0) return;
    this.#remove(() => true);
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    this.#referenced = true;
    for (const handle of this.#handles.values()) handle.ref();
    return this;
  }

  unref() {
    this.#referenced = false;
    for (const handle of this.#handles.values()) handle.unref();
    return this;
  }

  /**
   * The system watches one folder at a time, so a tree takes a handle for each.
   * @param {string} folder
   * @param {string[]} [found] gets all that lies below it
   */
  #add(folder, found) {
    const path = join(this.#root, folder);
    const handle = binding.watch(folder ? path : this.#root);
    if (typeof handle === 'number') return handle;
    this.#handles.set(folder, handle);
    if (!this.#referenced) handle.unref();
    handle.onchange = (isRename, name) => this.#changed(folder, isRename, name);

    const entries = this.#options.recursive ? ifStillThere(listEntries(path)) : undefined;
    for (const entry of entries ?? []) {
      const inner = join(folder, entry.name);
      if (this.#ignores(inner)) continue;
      found?.push(inner);
      if (entry.isDirectory()) this.#add(inner, found);
    }
    return 0;
  }

  /** @param {string | Buffer} path */
  #ignores(path) {
    return this.#ignoreTests.some((test) => test(`${path}`));
  }

  /** @param {(folder: string) => boolean} isChosen */
  #remove(isChosen) {
    for (const [folder, handle] of this.#handles) {
      if (!isChosen(folder)) continue;
      handle.close();
      this.#handles.delete(folder);
    }
  }

  /**
   * @param {string} folder
   * @param {boolean} isRename
   * @param {Uint8Array} bytes
   */
  #changed(folder, isRename, bytes) {
    const { encoding = 'utf8', recursive } = this.#options;
    const name = decode(bytes, recursive ? 'utf8' : encoding);
    const path = folder ? join(folder, name) : name;
    if (this.#ignores(path)) return;
    /** @type {string[]} What came into a new folder before that was watched. */
    const unseen = [];
    if (recursive && isRename) {
      this.#remove((watched) => `${watched}/`.startsWith(`${path}/`));
      if (ifStillThere(lstat(join(this.#root, path)))?.isDirectory()) this.#add(path, unseen);
    }
    this.emit('change', isRename ? 'rename' : 'change', path);
    for (const entry of unseen) if (this.#handles.size > 0) this.emit('change', 'rename', entry);
  }
}

/**
 * @param {unknown} path
 * @param {any} [given]
 * @param {(...args: any[]) => void} [listener]
 */
function watch(path, given, listener = typeof given === 'function' ? given : undefined) {
  const options = toOptions(given);
  if (options.recursive) {
    for (const name of ['recursive', 'persistent', 'throwIfNoEntry']) {
      validateBoolean(options[name] ?? true, `options.${name}`);
    }
  }
  const watcher = new FSWatcher(toTextPath(path), options);
  if (listener) watcher.on('change', listener);
  if (options.signal) abortUntil(options.signal, watcher, 'close', () => watcher.close());
  return watcher;
}

/** @param {number} maxQueue */
function queueOverflow(maxQueue) {
  const message = `fs.watch() queued more than ${maxQueue} events`;
  return codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', message);
}

/**
 * @param {unknown} path
 * @param {Options} [options]
 */
async function* changesOf(path, options = {}) {
  const filename = toTextPath(path);
  validateObject(options, 'options');
  const {
    persistent = true,
    recursive = false,
    maxQueue = 2048,
    overflow = 'ignore',
    signal,
  } = options;
  validateBoolean(persistent, 'options.persistent');
  validateBoolean(recursive, 'options.recursive');
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  if (toOptions(options).signal?.aborted) throw abortError(signal);

  /** @type {object[]} */
  const queue = [];
  let wake = () => {};
  const watcher = watch(filename, options, (eventType, name) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename: name });
    else if (overflow === 'ignore') process.emitWarning('fs.watch maxQueue exceeded');
    else queue.fill(queueOverflow(maxQueue));
    wake();
  }).on('close', () => wake());
  try {
    while (!signal?.aborted) {
      const change = queue.shift();
      if (change instanceof Error) throw change;
      if (change) yield change;
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
    throw abortError(signal);
  } finally {
    watcher.close();
  }
}

module.exports = { changesOf, watch };
