'use strict';
// From the arguments of `new Worker()` to what the new thread needs.

const { codedError, invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');

const loadProcess = () => require('../modules/process');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** What Node reports where no limit was asked for. Only the old generation's is enforced. */
const DEFAULT_LIMITS = {
  maxYoungGenerationSizeMb: 192,
  maxOldGenerationSizeMb: 4096,
  codeRangeSizeMb: 0,
  stackSizeMb: 4,
};

/** @typedef {ReturnType<typeof describeLaunch>} Launch */

/** @param {string} name */
function notAPath(name) {
  const scheme = /^(file:\/\/|data:)/.exec(name)?.[0];
  const hint = scheme ? ` Wrap ${scheme} URLs with \`new URL\`.` : '';
  return codedError(
    TypeError,
    'ERR_WORKER_PATH',
    'The worker script or module filename must be an absolute path or a relative path starting ' +
      `with './' or '../'.${hint} Received "${name}"`,
  );
}

/**
 * @param {any} source
 * @param {unknown} isText
 * @returns {{path: string, text?: string}}
 */
function findProgram(source, isText) {
  if (typeof source === 'string') {
    if (isText) return { path: '[worker eval]', text: source };
    if (!/^\.{0,2}\//.test(source)) throw notAPath(source);
    return { path: require('../modules/path').resolve(source) };
  }
  if (isText) {
    throw invalidArgValue('options.eval', isText, "must be false when 'filename' is not a string");
  }
  const { isURL, fileURLToPath } = require('../url/file_url');
  if (!isURL(source)) throw invalidArgType('filename', ['string', 'URL'], source);
  return { path: source.protocol === 'data:' ? source.href : fileURLToPath(source) };
}

/** @param {unknown} env */
function copyEnvironment(env) {
  if (env === SHARE_ENV) throw missingApi('worker_threads.SHARE_ENV');
  if (env === undefined || env === null) return { ...loadProcess().env };
  if (typeof env !== 'object') {
    const expected = ['object', 'undefined', 'null', 'worker_threads.SHARE_ENV'];
    throw invalidArgType('options.env', expected, env);
  }
  return Object.fromEntries(Object.entries(env).map(([name, value]) => [name, `${value}`]));
}

/**
 * @param {any} list
 * @param {string} name
 * @returns {string[] | undefined}
 */
function stringsOf(list, name) {
  if (list && !Array.isArray(list)) throw invalidArgType(name, 'Array', list);
  return list ? list.map(String) : undefined;
}

/** @param {Record<string, unknown> | undefined} wanted */
function limitsOf(wanted) {
  const given = Object.entries(wanted ?? {}).filter(
    ([name, size]) => name in DEFAULT_LIMITS && typeof size === 'number',
  );
  return { ...DEFAULT_LIMITS, ...Object.fromEntries(given) };
}

/**
 * @param {unknown} source
 * @param {Record<string, any>} options
 */
function describeLaunch(source, options) {
  const { name } = options;
  if (name && typeof name !== 'string') throw invalidArgType('options.name', 'string', name);
  return {
    execArgv: stringsOf(options.execArgv, 'options.execArgv') ?? loadProcess().execArgv,
    argv: stringsOf(options.argv, 'options.argv') ?? [],
    ...findProgram(source, options.eval),
    env: copyEnvironment(options.env),
    name: name ? String(name).trim() : 'WorkerThread',
    hasStdin: Boolean(options.stdin),
    resourceLimits: limitsOf(options.resourceLimits),
    workerData: /** @type {unknown} */ (options.workerData),
  };
}

module.exports = { SHARE_ENV, describeLaunch };
