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
const process = require('../modules/process');
const { decode, toOptions, toTextPath } = require('./arguments');
const { callFailed } = require('./errors');
const { stat } = require('./folders');
const { TreeWatch, ifStillThere } = require('./tree_watch');
const binding = require('./watch_binding');

/** @typedef {import('./arguments').Options} Options */
/** @typedef {import('../handle').Handle} Handle */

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

/**
 * @param {string} path
 * @param {Options} options
 * @param {(type: string, name: string | Buffer) => void} report
 * @returns {Handle | number} or a negative code
 */
function startWatching(path, { encoding = 'utf8', ignore, recursive }, report) {
  const tests = toIgnoreTests(ignore);
  const ignores = (/** @type {string} */ name) => tests.some((test) => test(name));
  if (recursive && ifStillThere(stat(path))?.isDirectory()) {
    const tree = new TreeWatch(path, ignores, report);
    return tree.add() || tree;
  }
  const handle = binding.watch(path);
  if (typeof handle === 'number') return handle;
  handle.onchange = (isRename, bytes) => {
    const name = decode(bytes, encoding);
    if (!ignores(`${name}`)) report(isRename ? 'rename' : 'change', name);
  };
  return handle;
}

class FSWatcher extends EventEmitter {
  /** @type {Handle | null} */
  _handle = null;

  /**
   * @param {string} path
   * @param {Options} options
   */
  constructor(path, options) {
    super();
    const handle = startWatching(path, options, (type, name) => {
      if (this._handle) this.emit('change', type, name);
    });
    if (typeof handle === 'number') {
      const error = Object.assign(callFailed(handle, 'watch', path), { filename: path });
      if (error.code !== 'ENOENT' || options.throwIfNoEntry !== false) throw error;
      return;
    }
    this._handle = handle;
    if (!(options.persistent ?? true)) handle.unref();
  }

  close() {
    if (!this._handle) return;
    this._handle.close();
    this._handle = null;
    process.nextTick(() => this.emit('close'));
  }

  ref() {
    this._handle?.ref();
    return this;
  }

  unref() {
    this._handle?.unref();
    return this;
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
