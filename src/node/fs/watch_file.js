'use strict';
// fs.watchFile: a `stat` and a timer in turn, so that it follows virtual time too.

const { validateFunction, validateUint32 } = require('../../agent/validate');
const EventEmitter = require('../modules/events');
const { resolve } = require('../modules/path');
const process = require('../modules/process');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { toTextPath } = require('./arguments');
const { apis, CALLBACK, stat } = require('./fs_binding');
const { toStats } = require('./stats');

const DEFAULT_INTERVAL = 5007;
const FIELD_COUNT = 14;
/** The fields that show a change. `atime` is left out, since reading a file moves it. */
const COMPARED = ['ctimeMs', 'mtimeMs', 'size', 'mode', 'uid', 'gid', 'ino', 'dev'];

/** @type {Map<string, StatWatcher>} By absolute path. */
const watchers = new Map();

class StatWatcher extends EventEmitter {
  #path;
  #options;
  /** All who watch one file share this watcher, so it counts those who keep the loop alive. */
  #holds;
  #stopped = false;
  /** @type {any} */
  #timer;
  /** @type {any} The last status that the file had. */
  #last;
  /** @type {string | undefined} Why the last look failed. */
  #failure;

  /**
   * @param {string} path
   * @param {{interval: number, persistent: boolean, bigint?: boolean}} options
   */
  constructor(path, options) {
    super();
    this.#path = path;
    this.#options = options;
    this.#holds = options.persistent ? 1 : 0;
    this.#look();
  }

  stop() {
    if (this.#stopped) return;
    this.#stopped = true;
    clearTimeout(this.#timer);
    process.nextTick(() => this.emit('stop'));
  }

  ref() {
    this.#holds = Math.min(this.#holds + 1, Math.max(this.listenerCount('change'), 1));
    this.#timer?.ref();
    return this;
  }

  unref() {
    this.#holds = Math.max(this.#holds - 1, 0);
    if (this.#holds === 0) this.#timer?.unref();
    return this;
  }

  #look() {
    /** @type {import('./fs_binding').Callback} */
    const seen = (error, fields) => {
      if (this.#stopped) return;
      this.#timer = setTimeout(() => this.#look(), this.#options.interval);
      if (this.#holds === 0) this.#timer.unref();
      this.#compare(error?.code, fields && toStats(fields));
    };
    stat(apis.watchFile + CALLBACK, seen, [this.#path, this.#options.bigint]);
  }

  /**
   * A file that is not there has all zeroes for its status.
   * @param {string | undefined} failure
   * @param {any} current
   */
  #compare(failure, current) {
    const previous = this.#last;
    const hasChanged =
      failure !== this.#failure ||
      (current && previous && COMPARED.some((field) => current[field] !== previous[field]));
    this.#failure = failure;
    this.#last = current ?? previous;
    const zeroes = () => toStats(Array(FIELD_COUNT).fill(this.#options.bigint ? 0n : 0));
    if (hasChanged) this.emit('change', current ?? zeroes(), previous ?? zeroes());
  }
}

/**
 * @param {unknown} file
 * @param {any} given
 * @param {any} [listener]
 * @returns {StatWatcher}
 */
function watchFile(file, given, listener) {
  if (given === null || typeof given !== 'object') return watchFile(file, {}, given);
  const path = resolve(toTextPath(file));
  const options = { interval: DEFAULT_INTERVAL, persistent: true, ...given };
  validateFunction(listener, 'listener');
  validateUint32(options.interval, 'interval');
  const shared = watchers.get(path);
  const watcher = shared ?? new StatWatcher(path, options);
  watchers.set(path, watcher);
  watcher.on('change', listener);
  return shared && options.persistent ? watcher.ref() : watcher;
}

/**
 * @param {unknown} file
 * @param {any} [listener]
 */
function unwatchFile(file, listener) {
  const path = resolve(toTextPath(file));
  const watcher = watchers.get(path);
  if (watcher?.listeners('change').includes(listener)) watcher.off('change', listener).unref();
  else if (typeof listener === 'function') return;
  else watcher?.removeAllListeners('change');
  if (watcher?.listenerCount('change') !== 0) return;
  watcher.stop();
  watchers.delete(path);
}

module.exports = { unwatchFile, watchFile };
