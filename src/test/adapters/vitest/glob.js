'use strict';
// Vite's `import.meta.glob()`, which imports the files that patterns name.

const { isFile } = require('../../../node/loader/loader_binding');
const { dirname, join, relative } = require('../../../node/modules/path');
const { matchesGlob } = require('./files');
const { applyAlias } = require('./sources');

const { globSync } = /** @type {any} */ (require('../../../node/modules/fs'));

/** @typedef {{ eager?: boolean, import?: string, query?: string, as?: string }} Options */

/**
 * @param {string} importer
 * @param {import('./config').Config} config
 * @param {(specifier: string) => Promise<any>} load
 */
function globsOf(importer, config, load) {
  const folder = dirname(importer);

  /** @param {string} pattern */
  function absolute(pattern) {
    if (pattern.startsWith('.')) return join(folder, pattern);
    return /^[/*]/.test(pattern) ? join(config.root, pattern) : applyAlias(pattern, config);
  }

  /**
   * A function that imports each file, by the file's path from the importer or else from the root.
   * @param {string | string[]} patterns
   * @param {Options} options
   */
  function importersOf(patterns, { import: name, as, query = as ?? '' }) {
    const all = [patterns].flat();
    const wanted = all.filter((pattern) => !pattern.startsWith('!'));
    const negated = all
      .filter((pattern) => pattern.startsWith('!'))
      .map((pattern) => absolute(pattern.slice(1)));
    const isRelative = wanted.every((pattern) => pattern.startsWith('.'));
    const exclude = (/** @type {string} */ path) => path.endsWith('node_modules');
    const member = name ?? (as && 'default');
    /** @type {string[]} */
    const files = globSync(wanted.map(absolute), { exclude }).sort();
    return files
      .filter(
        (file) =>
          isFile(file) &&
          file !== importer &&
          !negated.some((pattern) => matchesGlob(file, pattern)),
      )
      .map((file) => ({
        key: isRelative
          ? relative(folder, file).replace(/^(?!\.\.\/)/, './')
          : `/${relative(config.root, file)}`,
        async get() {
          const exports = await load(file + query.replace(/^(?=[^?])/, '?'));
          return member && member !== '*' ? exports[member] : exports;
        },
      }));
  }

  return {
    /** @param {string | string[]} patterns @param {Options} [options] */
    glob(patterns, options = {}) {
      if (options.eager)
        throw new Error('gyre test runs an eager import.meta.glob() only at the top level');
      return Object.fromEntries(importersOf(patterns, options).map(({ key, get }) => [key, get]));
    },
    /** @param {string | string[]} patterns @param {Options} [options] */
    async globAtTopLevel(patterns, options = {}) {
      const entries = [];
      for (const { key, get } of importersOf(patterns, options))
        entries.push([key, options.eager ? await get() : get]);
      return Object.fromEntries(entries);
    },
  };
}

module.exports = { globsOf };
