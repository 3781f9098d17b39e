'use strict';
// A recursive watch. The system watches one folder at a time, so a tree takes a handle for each.

const { join } = require('../modules/path');
const { decode } = require('./arguments');
const { listEntries, lstat } = require('./folders');
const { apis, BLOCKING } = require('./fs_binding');
const { ignoring, runNow } = require('./plan');
const binding = require('./watch_binding');

/** @param {import('./plan').Plan} plan */
function ifStillThere(plan) {
  return runNow(apis.readdir + BLOCKING, ignoring(['ENOENT', 'ENOTDIR', 'EACCES'], plan));
}

class TreeWatch {
  #root;
  #ignores;
  #report;
  #referenced = true;
  /**
   * By their paths from the root.
   * @type {Map<string, {handle: import('./watch_binding').Watcher, names: Set<string>}>}
   */
  #folders = new Map();

  /**
   * @param {string} root
   * @param {(path: string) => boolean} ignores
   * @param {(type: string, path: string) => void} report
   */
  constructor(root, ignores, report) {
    this.#root = root;
    this.#ignores = ignores;
    this.#report = report;
  }

  close() {
    this.#remove('');
  }

  ref() {
    this.#referenced = true;
    for (const { handle } of this.#folders.values()) handle.ref();
  }

  unref() {
    this.#referenced = false;
    for (const { handle } of this.#folders.values()) handle.unref();
  }

  /**
   * Watches a folder and all below it. Gives 0, or a negative code.
   * @param {string} folder
   * @param {string[]} found gets the paths of what it holds
   */
  add(folder = '', found = []) {
    const place = join(this.#root, folder);
    const handle = binding.watch(place, this.#folders.get('')?.handle);
    if (typeof handle === 'number') return handle;
    const names = new Set();
    this.#folders.set(folder, { handle, names });
    if (!this.#referenced) handle.unref();
    handle.onchange = (isRename, name) => this.#changed(folder, isRename, decode(name, 'utf8'));
    for (const entry of ifStillThere(listEntries(place)) ?? []) {
      const path = join(folder, entry.name);
      if (this.#ignores(path)) continue;
      names.add(entry.name);
      found.push(path);
      if (entry.isDirectory()) this.add(path, found);
    }
    return 0;
  }

  /**
   * @param {string} folder
   * @param {Set<string>} known gets the paths of what it held
   */
  #remove(folder, known = new Set()) {
    const watched = this.#folders.get(folder);
    this.#folders.delete(folder);
    watched?.handle.close();
    for (const name of watched?.names ?? []) {
      known.add(join(folder, name));
      this.#remove(join(folder, name), known);
    }
    return known;
  }

  /**
   * As in Node, 'rename' is for a name that has come or gone. The system also reports what happens
   * to a folder itself, as if the folder held its own name.
   * @param {string} folder
   * @param {boolean} isRename
   * @param {string} name
   */
  #changed(folder, isRename, name) {
    const names = this.#folders.get(folder)?.names;
    const path = join(folder, name);
    if (!names || this.#ignores(path)) return;
    const entry = ifStillThere(lstat(join(this.#root, path)));
    const wasThere = names.has(name);
    if (entry) names.add(name);
    else names.delete(name);

    /** @type {string[]} */
    const found = [];
    const known = isRename || !wasThere ? this.#remove(path) : new Set();
    if (entry?.isDirectory() && !this.#folders.has(path)) this.add(path, found);

    if (wasThere !== Boolean(entry)) this.#report('rename', path);
    else if (entry && !entry.isDirectory()) this.#report('change', path);
    else if (!entry && !folder && !ifStillThere(lstat(this.#root))) this.#report('rename', '');
    for (const inner of found) if (!known.has(inner)) this.#report('rename', inner);
  }
}

module.exports = { TreeWatch, ifStillThere };
