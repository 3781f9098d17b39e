'use strict';
// The "exports" and "imports" of a package.json.

const { codedError } = require('../../agent/errors');
const { join } = require('../modules/path');
const { valuesOf } = require('../process/options');
const { invalidConfig } = require('./packages');

/** @import { Package } from './packages' */

/**
 * @typedef {object} Query
 * @property {Package} owner
 * @property {'exports' | 'imports'} field
 * @property {string} key what is asked for: "./lib/x" or "#x"
 * @property {'import' | 'require' | string[]} condition a list replaces those that always hold
 * @property {string} [star] what a pattern's "*" stood for
 */

const ALWAYS_TRUE = ['default', 'node', 'module-sync'];
const BAD_SEGMENT = /(^|[\\/])((\.|%2e){1,2}|node_modules)([\\/]|$)/i;

/**
 * @param {string} condition
 * @param {Query['condition']} wanted
 */
function holds(condition, wanted) {
  if (Array.isArray(wanted)) return condition === 'default' || wanted.includes(condition);
  if (condition === wanted || ALWAYS_TRUE.includes(condition)) return true;
  return valuesOf('-C', '--conditions').includes(condition);
}

/**
 * @param {Query} query
 * @param {unknown} target
 */
function invalidTarget({ owner, field, key }, target) {
  const message =
    `Invalid "${field}" target ${JSON.stringify(target)} defined for '${key}' ` +
    `in the package config ${owner.file}`;
  return codedError(Error, 'ERR_INVALID_PACKAGE_TARGET', message);
}

/**
 * @param {Query} query
 * @param {string} target
 */
function resolveString(query, target) {
  const { owner, field, key, star } = query;
  const expanded = star === undefined ? target : target.split('*').join(star);
  if (field === 'imports' && !/^(\.\.?\/|\/|[a-z][a-z\d+.-]*:)/i.test(target)) return expanded;
  if (!target.startsWith('./') || BAD_SEGMENT.test(target.slice(2))) {
    throw invalidTarget(query, target);
  }
  if (star !== undefined && BAD_SEGMENT.test(star)) {
    const message = `Invalid module "${key}": it leaves the "${field}" of ${owner.file}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  return join(owner.folder, expanded);
}

/**
 * The first of several targets that is valid.
 * @param {Query} query
 * @param {unknown[]} targets
 */
function resolveFallbacks(query, targets) {
  let failure = targets.length === 0 ? null : undefined;
  for (const target of targets) {
    try {
      const resolved = resolveTarget(query, target);
      if (resolved) return resolved;
      if (resolved === null) failure = null;
    } catch (/** @type {any} */ error) {
      if (error?.code !== 'ERR_INVALID_PACKAGE_TARGET') throw error;
      failure = error;
    }
  }
  if (failure) throw failure;
  return failure;
}

/**
 * `null` for what the package hides, and `undefined` when no condition holds.
 * @param {Query} query
 * @param {unknown} target
 * @returns {string | null | undefined}
 */
function resolveTarget(query, target) {
  if (target === null) return null;
  if (typeof target === 'string') return resolveString(query, target);
  if (Array.isArray(target)) return resolveFallbacks(query, target);
  if (typeof target !== 'object') throw invalidTarget(query, target);
  for (const [condition, choice] of Object.entries(target)) {
    if (!holds(condition, query.condition)) continue;
    const resolved = resolveTarget(query, choice);
    if (resolved !== undefined) return resolved;
  }
  return undefined;
}

/**
 * An exact key wins; then the pattern with the longest start, and then the longest one.
 * @param {Query} query
 * @param {Record<string, unknown>} map
 */
function resolveKey(query, map) {
  const { key } = query;
  if (Object.hasOwn(map, key) && !key.includes('*')) return resolveTarget(query, map[key]);
  const [best] = Object.keys(map)
    .filter((pattern) => key.length >= pattern.length)
    .map((pattern) => pattern.split('*'))
    .filter((parts) => parts.length === 2 && key.startsWith(parts[0]) && key.endsWith(parts[1]))
    .sort((a, b) => b[0].length - a[0].length || b[1].length - a[1].length);
  if (!best) return undefined;
  const star = key.slice(best[0].length, key.length - best[1].length);
  return resolveTarget({ ...query, star }, map[best.join('*')]);
}

/**
 * @param {Package} owner
 * @returns {Record<string, unknown>}
 */
function exportsBySubpath({ exports, file }) {
  const keys = typeof exports === 'object' ? Object.keys(Object(exports)) : [];
  const subpaths = keys.filter((key) => key.startsWith('.'));
  if (subpaths.length === 0) return { '.': exports };
  if (subpaths.length === keys.length) return Object(exports);
  throw invalidConfig(file, `"exports" cannot contain some keys starting with '.' and some not.`);
}

/** @param {string} [importer] */
function importedFrom(importer) {
  return importer ? ` imported from ${importer}` : '';
}

/**
 * The path that a package exports under `key`. It may not exist.
 * @param {Package} owner
 * @param {string} key
 * @param {Query['condition']} condition
 * @param {string} [importer]
 */
function resolveExport(owner, key, condition, importer) {
  const resolved = resolveKey({ owner, field: 'exports', key, condition }, exportsBySubpath(owner));
  if (resolved) return resolved;
  const what =
    key === '.'
      ? 'No "exports" main defined'
      : `Package subpath '${key}' is not defined by "exports"`;
  const message = `${what} in ${owner.file}${importedFrom(importer)}`;
  throw codedError(Error, 'ERR_PACKAGE_PATH_NOT_EXPORTED', message);
}

/**
 * What "#name" stands for: an absolute path, or another package's specifier.
 * @param {Package | undefined} owner
 * @param {string} key
 * @param {Query['condition']} condition
 * @param {string} importer
 */
function resolveImport(owner, key, condition, importer) {
  const resolved =
    owner && resolveKey({ owner, field: 'imports', key, condition }, Object(owner.imports));
  if (resolved) return resolved;
  const where = `${owner ? ` in package ${owner.file}` : ''}${importedFrom(importer)}`;
  const message = `Package import specifier "${key}" is not defined${where}`;
  throw codedError(TypeError, 'ERR_PACKAGE_IMPORT_NOT_DEFINED', message);
}

module.exports = { resolveExport, resolveImport };
