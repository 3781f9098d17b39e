'use strict';
// What a config file imports from `vite`, which itself cannot be loaded.

const { isFile, readSource } = require('../../../node/loader/loader_binding');
const { normalize, resolve } = require('../../../node/modules/path');
const { env } = /** @type {any} */ (require('../../../node/modules/process'));
const { parseEnv } = require('../../../node/util/parse_env');

/** @param {unknown} value */
function isPlain(value) {
  return Object.prototype.toString.call(value) === '[object Object]';
}

/**
 * @param {any} aliases an object, or a list
 * @returns {{ find: string | RegExp, replacement: string }[]}
 */
function aliasList(aliases = []) {
  if (Array.isArray(aliases)) return aliases;
  return Object.entries(aliases).map(([find, replacement]) => ({ find, replacement }));
}

/**
 * Objects are merged and lists are joined. The later aliases are tried first.
 * @param {Record<string, any>} base
 * @param {Record<string, any>} overrides
 */
function mergeConfig(base, overrides) {
  if (typeof base === 'function' || typeof overrides === 'function') {
    throw new Error('mergeConfig() cannot merge a config that is a function');
  }
  const merged = { ...base };
  for (const [key, value] of Object.entries(overrides ?? {})) {
    const old = merged[key];
    if (value == null) continue;
    if (old == null) merged[key] = value;
    else if (key === 'alias') merged[key] = [...aliasList(value), ...aliasList(old)];
    else if (Array.isArray(old) || Array.isArray(value)) merged[key] = [old, value].flat();
    else merged[key] = isPlain(old) && isPlain(value) ? mergeConfig(old, value) : value;
  }
  return merged;
}

/**
 * The variables of the folder's .env files and of the process, whose names begin with a prefix.
 * @param {string} mode
 * @param {string} folder
 * @param {string | string[]} [prefixes]
 */
function loadEnv(mode, folder, prefixes = 'VITE_') {
  /** @type {Record<string, string | undefined>} */
  const found = {};
  for (const name of ['.env', '.env.local', `.env.${mode}`, `.env.${mode}.local`]) {
    const file = resolve(folder, name);
    for (const [key, value] of Object.entries(isFile(file) ? parseEnv(readSource(file)) : {})) {
      found[key] = String(value).replace(
        /\\(\$)|\${(\w+)(?::-([^}]*))?}|\$(\w+)/g,
        (_, dollar, braced, otherwise = '', bare) =>
          dollar ?? (env[braced ?? bare] || found[braced ?? bare] || otherwise),
      );
    }
  }
  const entries = Object.entries({ ...found, ...env });
  return Object.fromEntries(
    entries.filter(([key]) => [prefixes].flat().some((prefix) => key.startsWith(prefix))),
  );
}

/** Anything else of Vite's fails when it is called. */
const vite = new Proxy(
  {
    __esModule: true,
    then: undefined,
    defaultClientConditions: ['module', 'browser', 'development|production'],
    defaultServerConditions: ['module', 'node', 'development|production'],
    defineConfig: (/** @type {unknown} */ config) => config,
    loadEnv,
    mergeConfig,
    normalizePath: normalize,
  },
  {
    get(known, name) {
      if (name in known || typeof name === 'symbol') return Reflect.get(known, name);
      return () => {
        throw new Error(`gyre test runs Vitest without Vite, and has no ${name}() from it`);
      };
    },
  },
);

module.exports = { aliasList, loadEnv, mergeConfig, vite };
