'use strict';
// fs.watch and fs.promises.watch.

const { missingApi } = require('../../agent/errors');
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

class FSWatcher extends EventEmitter {
  #root;
  #options;
  #referenced;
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
    const status = this.#add('');
    if (status < 0) throw Object.assign(callFailed(status, 'watch', root), { filename: root });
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
      found?.push(join(folder, entry.name));
      if (entry.isDirectory()) this.#add(join(folder, entry.name), found);
    }
    return 0;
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
  if (options.ignore) throw missingApi("fs.watch's ignore option");
  const watcher = new FSWatcher(toTextPath(path, 'filename'), options);
  if (listener) watcher.on('change', listener);
  if (options.signal) abortUntil(options.signal, watcher, 'close', () => watcher.close());
  return watcher;
}

/**
 * @param {unknown} path
 * @param {Options} [options]
 */
async function* changesOf(path, options) {
  const watcher = watch(path, options);
  try {
    const changes = EventEmitter.on(watcher, 'change', { signal: options?.signal });
    for await (const [eventType, filename] of changes)
      yield { __proto__: null, eventType, filename };
  } finally {
    watcher.close();
  }
}

module.exports = { changesOf, watch };
