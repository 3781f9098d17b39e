'use strict';
// The promise forms of the file system's functions. What they do is in node/fs.

const { validateObject } = require('../../../agent/validate');
const { fs: constants } = require('../../constants_binding');
const { toOptions, toPath } = require('../../fs/arguments');
const { named, promiseForm } = require('../../fs/plan');
const { byPath, throwIfAborted } = require('../../fs/planners');

const handles = () => require('../../fs/file_handle');

/** @type {Record<string, any>} */
const promises = { constants };
for (const api in byPath) promises[api] = promiseForm(api, byPath[api]);

// Unlike their other forms, these refuse a descriptor, and the next two check their options.
for (const api of ['appendFile', 'readFile', 'writeFile']) {
  promises[api] = promiseForm(api, (file, data, options) =>
    byPath[api](toPath(file), data, options),
  );
}
for (const api of ['lstat', 'stat']) {
  promises[api] = promiseForm(api, (path, options = {}) => {
    validateObject(options, 'options');
    return byPath[api](path, options);
  });
}

const { open: openDescriptor, glob, readFile, mkdtemp, rm } = promises;

/** @param {unknown[]} args */
async function open(...args) {
  const { FileHandle } = handles();
  return new FileHandle(await openDescriptor(...args));
}

/** @type {(file: unknown) => boolean} */
const isHandle = (file) => typeof file === 'object' && file instanceof handles().FileHandle;

/**
 * `writeFile` or `appendFile`, which in this form also take a handle, and a series of pieces.
 * @param {string} api
 * @param {string} defaultFlag
 */
function fileWriter(api, defaultFlag) {
  /** @typedef {(file: any, data: unknown, options: unknown) => Promise<void>} Writer */
  const writeWhole = promises[api];

  /** @type {Writer} */
  const writeSeries = async (file, series, options) => {
    const { flag, mode, signal } = toOptions(options);
    throwIfAborted(signal);
    const handle = await open(file, flag || defaultFlag, mode);
    await handle.writeFile(series, options).finally(handle.close);
  };

  /** @type {Writer} */
  const write = (file, data, options) => {
    if (isHandle(file)) return file.writeFile(data, options);
    const isSeries = typeof data === 'object' && handles().isSeries(data);
    return (isSeries ? writeSeries : writeWhole)(file, data, options);
  };
  return named(api, write);
}

module.exports = Object.assign(promises, {
  open,
  appendFile: fileWriter('appendFile', 'a'),
  writeFile: fileWriter('writeFile', 'w'),

  /**
   * @param {any} file
   * @param {unknown} [options]
   */
  readFile: (file, options) => (isHandle(file) ? file.readFile(options) : readFile(file, options)),

  /**
   * @param {string} prefix
   * @param {unknown} [options]
   */
  async mkdtempDisposable(prefix, options) {
    const path = await mkdtemp(prefix, options);
    const absolute = require('../path').resolve(path);
    const remove = () => rm(absolute, { recursive: true, force: true });
    return { __proto__: null, path, remove, [Symbol.asyncDispose]: remove };
  },

  /**
   * @param {unknown} path
   * @param {object} [options]
   */
  watch: (path, options) => require('../../fs/watcher').changesOf(path, options),

  /** @param {unknown[]} args */
  async *glob(...args) {
    yield* await glob(...args);
  },

  async lchmod() {
    throw require('../../fs/errors').notImplemented('lchmod()');
  },
});
