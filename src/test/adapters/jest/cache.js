'use strict';
// Jest's own cache of compiled files is in the private view, and so begins empty in every run. This
// one is on the disk.

const { createHash } = /** @type {any} */ (require('../../../node/modules/crypto'));
const { statSync } = /** @type {any} */ (require('../../../node/modules/fs'));
const process = require('../../../node/modules/process');
const cache = require('./cache_binding');

/** @import { Project } from '../../adapter' */

/**
 * The same transformer, with results that outlast the run. Its own key says when one is out of date.
 * @param {any} transformer
 * @param {unknown} salt
 */
function withKeptResults(transformer, salt) {
  /** Jest asks for a file's key just before it has the file compiled. */
  const keys = /** @type {Map<string, string>} */ (new Map());

  /** @type {(text: string, file: string, options: any) => string | undefined} */
  function getCacheKey(text, file, options) {
    keys.set(file, transformer.getCacheKey?.(text, file, options));
    return keys.get(file);
  }

  /** @type {(text: string, file: string, options: any) => unknown} */
  function compile(text, file, options) {
    const own = keys.get(file) ?? getCacheKey(text, file, options) ?? options.configString;
    const all = JSON.stringify([salt, own, file, text, options.supportsStaticESM]);
    const key = createHash('sha256').update(all).digest('hex');
    const saved = cache.load(key);
    if (saved) return JSON.parse(saved);
    const result = transformer.process(text, file, options);
    if (result?.code) cache.store(key, JSON.stringify({ code: result.code, map: result.map }));
    return result;
  }

  return Object.create(transformer, {
    getCacheKey: { value: getCacheKey },
    process: { value: compile },
  });
}

/**
 * @param {any} scriptTransformer Jest's, which has loaded the config's transformers
 * @param {Project} project
 */
function keepResults(scriptTransformer, { manifest }) {
  const build = statSync(process.execPath, { throwIfNoEntry: false });
  const salt = [build?.size, build?.mtimeMs, manifest];
  for (const entry of scriptTransformer._transformCache.values()) {
    if (entry.transformer.process) entry.transformer = withKeptResults(entry.transformer, salt);
  }
}

module.exports = { keepResults };
