'use strict';
// From the arguments of `new Worker()` to what the new thread needs.

const { codedError, invalidArgType, invalidArgValue } = require('../../agent/errors');
const { splitOptions, wordsOfOption } = require('./worker_binding');

const loadProcess = () => require('../modules/process');

const SHARE_ENV = Symbol.for('nodejs.worker_threads.SHARE_ENV');

/** What Node reports where no limit was asked for. The old generation and the stack can have one. */
const DEFAULT_LIMITS = {
  maxYoungGenerationSizeMb: 192,
  maxOldGenerationSizeMb: 4096,
  codeRangeSizeMb: 0,
  stackSizeMb: 4,
};

const MEGABYTE = 2 ** 20;
/** With less stack than the least, gyre's own modules could not load. */
const [LEAST_STACK_MB, MOST_STACK_MB] = [0.25, 128];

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
  if (env === undefined || env === null || env === SHARE_ENV) return { ...loadProcess().env };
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

/**
 * Gives the options, without what follows them.
 * @param {string[] | undefined} words none if they could not be read
 * @param {string} source
 */
function checkOptions(words, source) {
  const refused = [];
  let i = 0;
  for (; words?.[i]?.startsWith('-') && words[i] !== '--'; i++) {
    const joined = `${words[i]}=${words[i + 1]}`;
    // A value from a fixed set is known only together with its name.
    if (!wordsOfOption(words[i]) && wordsOfOption(joined)) words.splice(i, 2, joined);
    const size = words[i] === '-e' || words[i] === '-p' ? 2 : wordsOfOption(words[i]);
    if (size === 0 || /^--(title|stack-size)/.test(words[i])) refused.push(words[i]);
    else if (size === 2 && ++i === words.length)
      refused.push(`${words[i - 1]} requires an argument`);
  }
  if (words && refused.length === 0) return words.slice(0, i);
  const message = `Initiated Worker with invalid ${source}: ${words ? refused.join(', ') : 'unterminated string'}`;
  throw codedError(Error, 'ERR_WORKER_INVALID_EXEC_ARGV', message);
}

/**
 * The options in a NODE_OPTIONS that the program has set for this worker.
 * @param {Record<string, string | undefined>} env
 */
function ownOptionsIn({ NODE_OPTIONS: text }) {
  if (!text || text === loadProcess().env.NODE_OPTIONS) return [];
  return checkOptions(splitOptions(text), 'NODE_OPTIONS env variable');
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
  const given = stringsOf(options.execArgv, 'options.execArgv');
  const shownExecArgv = given ? checkOptions(given, 'execArgv flags') : loadProcess().execArgv;
  const program = findProgram(source, options.eval);
  const sharedEnv = options.env === SHARE_ENV ? require('./shared_env').invite() : undefined;
  const env = copyEnvironment(options.env);
  return {
    execArgv: [
      ...ownOptionsIn(env),
      ...(env.NODE_PRESERVE_SYMLINKS === '1' ? ['--preserve-symlinks'] : []),
      ...require('../process/options').withoutText(shownExecArgv),
    ],
    shownExecArgv,
    argv: stringsOf(options.argv, 'options.argv') ?? [],
    ...program,
    env,
    sharedEnv,
    name: name ? String(name).trim() : 'WorkerThread',
    hasStdin: Boolean(options.stdin),
    tracksDescriptors: Boolean(options.trackUnmanagedFds ?? true),
    resourceLimits: limitsOf(options.resourceLimits),
    workerData: /** @type {unknown} */ (options.workerData),
  };
}

/**
 * 0 stands for no limit of the worker's own, here and below.
 * @param {unknown} megabytes
 */
function heapBytesOf(megabytes) {
  return Number.isFinite(megabytes) ? Math.max(Number(megabytes) * MEGABYTE, 1) : 0;
}

/** @param {unknown} megabytes */
function stackBytesOf(megabytes) {
  if (typeof megabytes !== 'number' || !(megabytes > 0)) return 0;
  const size = Math.min(Math.max(megabytes, LEAST_STACK_MB), MOST_STACK_MB);
  return size * MEGABYTE * require('../v8/flags').STACK_SCALE;
}

module.exports = { SHARE_ENV, describeLaunch, heapBytesOf, stackBytesOf };
