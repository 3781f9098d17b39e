'use strict';
// fs.glob: the paths that match patterns. It lists only the folders that a pattern can reach.

const { invalidArgType } = require('../../agent/errors');
const {
  validateArray,
  validateBoolean,
  validateInteger,
  validateObject,
  validateString,
} = require('../../agent/validate');
const { basename, dirname, join, relative, resolve } = require('../modules/path');
const { GLOBSTAR, compilePattern } = require('../path/pattern');
const { toTextPath } = require('./arguments');
const { listEntries, lstat, stat } = require('./folders');
const binding = require('./fs_binding');
const { ignoring, step } = require('./plan');
const { direntOf } = require('./stats');

/** @typedef {import('./plan').Steps} Steps */
/** @typedef {import('minimatch').ParseReturnFiltered[]} Parts One for each name in a pattern. */

const UNREACHABLE = ['ENOENT', 'ENOTDIR', 'ELOOP', 'EACCES', 'ENAMETOOLONG'];

/**
 * @param {any} texts
 * @param {string} name
 */
function toTexts(texts, name) {
  validateArray(texts, name);
  return /** @type {string[]} */ (texts).map((text, index) => {
    validateString(text, `${name}[${index}]`);
    return text;
  });
}

class Search {
  /** @type {Map<string, any>} The entry of each match, by its path. */
  found = new Map();
  /** @type {Map<string, any[]>} By folder. */
  #listings = new Map();
  #root;
  #options;
  /** @type {import('minimatch').Minimatch[]} */
  #excluded = [];

  /** @param {import('./arguments').Options} options */
  constructor(options) {
    const { cwd, exclude, followSymlinks, maxDepth } = options;
    this.#root = toTextPath(cwd ?? '.', 'options.cwd');
    this.#options = options;
    validateBoolean(followSymlinks ?? false, 'options.followSymlinks');
    if (maxDepth !== Infinity) validateInteger(maxDepth ?? 0, 'options.maxDepth', 0);
    if (Array.isArray(exclude)) {
      const patterns = toTexts(exclude, 'options.exclude');
      this.#excluded = patterns.map((text) => compilePattern(resolve(this.#root, text)));
    } else if (exclude != null && typeof exclude !== 'function') {
      throw invalidArgType('options.exclude', ['string[]', 'function'], exclude);
    }
  }

  /**
   * @param {string} path as the results have it
   * @param {Parts} parts what is left of the pattern
   * @param {string[]} [above] the real paths of the links that `**` has followed to get here
   * @returns {Steps}
   */
  *visit(path, parts, above = []) {
    const [part, ...rest] = parts;
    if (part === undefined) {
      yield this.#add(path);
    } else if (part === '') {
      if (yield this.#leadsToFolder(path)) yield this.visit(path, rest);
    } else if (typeof part === 'string') {
      const next = join(path, part);
      const exists = part !== '..' || (yield this.#leadsToFolder(path));
      if (!exists || this.#isBarred(next)) return;
      if (rest.length === 0 || (yield this.#mayEnter(next))) yield this.visit(next, rest);
    } else if (part === GLOBSTAR) {
      yield this.#visitTree(path, parts, above);
    } else {
      for (const entry of yield this.#list(path)) {
        const next = join(path, entry.name);
        if (!part.test(entry.name) || this.#isBarred(next)) continue;
        const mayEnter =
          entry.isDirectory() || (entry.isSymbolicLink() && this.#options.followSymlinks);
        if (rest.length === 0) this.found.set(next, entry);
        else if (mayEnter && !this.#isRefused(next, entry)) yield this.visit(next, rest);
      }
    }
  }

  /**
   * `**` skips names that begin with a dot. It matches a link, but follows it only if asked to.
   * @param {string} path
   * @param {Parts} parts
   * @param {string[]} above
   * @returns {Steps}
   */
  *#visitTree(path, parts, above) {
    const { followSymlinks } = this.#options;
    const rest = parts.slice(1);
    yield this.visit(path, rest);
    for (const entry of yield this.#list(path)) {
      const next = join(path, entry.name);
      if (entry.name.startsWith('.') || this.#isBarred(next, entry)) continue;
      if (this.#isRefused(entry.name, entry)) continue;
      if (rest.length === 0) this.found.set(next, entry);
      if (entry.isDirectory()) {
        if (!this.#isRefused(next, entry)) yield this.visit(next, parts, above);
      } else if (entry.isSymbolicLink() && followSymlinks) {
        const [here, there] = [yield this.#realPath(path), yield this.#realPath(next)];
        const isCircle = [...above, here].some((real) => `${real}/`.startsWith(`${there}/`));
        if (there && !isCircle) yield this.visit(next, parts, [...above, here]);
      }
    }
  }

  /**
   * By a pattern in `exclude`, or by its depth.
   * @param {string} path
   * @param {any} [entry] with this, a folder goes with all that it holds
   */
  #isBarred(path, entry) {
    const { maxDepth } = this.#options;
    if (this.#excluded.length === 0 && maxDepth == null) return false;
    const absolute = resolve(this.#root, path);
    const depth = relative(this.#root, absolute).split('/').filter(Boolean).length;
    const tested = entry?.isDirectory() ? `${absolute}/` : absolute;
    return depth > (maxDepth ?? depth) || this.#excluded.some((other) => other.match(tested));
  }

  /**
   * @param {string} path
   * @returns {Steps}
   */
  *#add(path) {
    if (this.found.has(path) || this.#isBarred(path)) return;
    const entry = yield this.#entryAt(path);
    if (entry) this.found.set(path, entry);
  }

  /**
   * @param {string} path
   * @returns {Steps}
   */
  *#entryAt(path) {
    const place = this.#placeOf(path);
    const stats = yield ignoring(UNREACHABLE, lstat(place));
    return stats && direntOf(stats, basename(place), dirname(place));
  }

  /**
   * Whether `exclude` lets a pattern pass through a name that it spells out.
   * @param {string} path
   * @returns {Steps}
   */
  *#mayEnter(path) {
    if (!this.#options.exclude) return true;
    const entry = yield this.#entryAt(path);
    return entry && !this.#isBarred(path, entry) && !this.#isRefused(path, entry);
  }

  /**
   * By the function in `exclude`. As in Node, it is asked of folders, and of what `**` passes.
   * @param {string} path
   * @param {any} entry
   */
  #isRefused(path, entry) {
    const { exclude, withFileTypes } = this.#options;
    return typeof exclude === 'function' && exclude(withFileTypes ? entry : path);
  }

  /** @param {string} path */
  #placeOf(path) {
    return path.startsWith('/') ? path : join(this.#root, path);
  }

  /**
   * @param {string} path
   * @returns {Steps}
   */
  *#list(path) {
    const place = this.#placeOf(path);
    if (!this.#listings.has(place)) {
      this.#listings.set(place, (yield ignoring(UNREACHABLE, listEntries(place))) ?? []);
    }
    return this.#listings.get(place);
  }

  /**
   * @param {string} path
   * @returns {Steps}
   */
  *#leadsToFolder(path) {
    return (yield ignoring(UNREACHABLE, stat(this.#placeOf(path))))?.isDirectory();
  }

  /** @param {string} path */
  #realPath(path) {
    return ignoring(UNREACHABLE, step(binding.realpath, [this.#placeOf(path), false]));
  }
}

/**
 * @param {Search} search
 * @param {string[]} patterns
 * @param {unknown} withFileTypes
 * @returns {Steps}
 */
function* findAll(search, patterns, withFileTypes) {
  for (const parts of patterns.flatMap((pattern) => compilePattern(pattern).set)) {
    yield search.visit(parts[0] === '' ? '/' : '.', parts);
  }
  return [...(withFileTypes ? search.found.values() : search.found.keys())];
}

/**
 * @param {any} pattern one, or an array of them
 * @param {import('./arguments').Options} [options]
 */
function glob(pattern, options = {}) {
  validateObject(options, 'options');
  const search = new Search(options);
  if (typeof pattern !== 'object') validateString(pattern, 'patterns');
  const patterns = typeof pattern === 'string' ? [pattern] : toTexts(pattern, 'patterns');
  return findAll(search, patterns, options.withFileTypes);
}

module.exports = { glob };
