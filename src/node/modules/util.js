'use strict';
// Most programs load this for one small function, so the large ones wait for their first use.

const { withLazy } = require('../util/lazy');
const { debuglog, deprecate } = require('../util/notices');
const { callbackify, promisify } = require('../util/promisify');
const { invalidArgType, missingFunctions, outOfRange } = require('../../agent/errors');
const { validateAbortSignal, validateInteger, validateNumber } = require('../../agent/validate');

const formatting = () => require('../../agent/inspect/inspect');
const systemErrors = () => require('../system_error');

/**
 * @param {Function} Class
 * @param {Function} Parent
 */
function inherits(Class, Parent) {
  if (Class === undefined || Class === null) throw invalidArgType('ctor', 'Function', Class);
  if (Parent === undefined || Parent === null)
    throw invalidArgType('superCtor', 'Function', Parent);
  if (Parent.prototype === undefined)
    throw invalidArgType('superCtor.prototype', 'Object', undefined);
  Object.defineProperty(Class, 'super_', { value: Parent, writable: true, configurable: true });
  Object.setPrototypeOf(Class.prototype, Parent.prototype);
}

/**
 * @param {AbortSignal} signal
 * @param {unknown} resource
 */
async function aborted(signal, resource) {
  if (signal === undefined) throw invalidArgType('signal', 'AbortSignal', signal);
  validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return Promise.resolve();
  const { listenOnce } = require('../events/abort_listener');
  return new Promise((resolve) => listenOnce(signal, 'abort', resolve));
}

/** @param {number} errno */
function checkedErrno(errno) {
  validateNumber(errno, 'err');
  if (errno < 0 && Number.isSafeInteger(errno)) return errno;
  throw outOfRange('err', 'a negative integer', errno);
}

function getSystemErrorMap() {
  const { codes, errorMessage } = systemErrors();
  return new Map(
    Object.entries(codes).map(([name, errno]) => [errno, [name, errorMessage(errno)]]),
  );
}

/** @param {unknown} [count] or options, of which gyre has none */
function getCallSites(count) {
  const limit = count === undefined || typeof count === 'object' ? 10 : count;
  validateInteger(limit, 'frameCount', 1, 200);
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { stackTraceLimit: limit });
  Error.prepareStackTrace = (_, sites) =>
    sites.map((site) => ({
      functionName: site.getFunctionName() ?? '',
      scriptName: site.getFileName(),
      lineNumber: site.getLineNumber(),
      columnNumber: site.getColumnNumber(),
    }));
  try {
    const holder = { stack: undefined };
    Error.captureStackTrace(holder, getCallSites);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

module.exports = {
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate,
  getCallSites,
  getSystemErrorMap,
  inherits,
  isArray: Array.isArray,
  promisify,

  /** @param {unknown[]} args */
  format: (...args) => formatting().format(...args),
  /** @param {number} errno */
  getSystemErrorMessage: (errno) => systemErrors().errorMessage(checkedErrno(errno)),
  /** @param {number} errno */
  getSystemErrorName: (errno) => systemErrors().errorName(checkedErrno(errno)),
  /** @param {unknown} value */
  toUSVString: (value) => `${value}`.toWellFormed(),

  /**
   * @param {object} target
   * @param {unknown} source
   */
  _extend: (target, source) =>
    typeof source === 'object' ? Object.assign(target, source) : target,

  /**
   * @param {unknown} a
   * @param {unknown} b
   * @param {boolean} [skipPrototype]
   */
  isDeepStrictEqual: (a, b, skipPrototype) =>
    require('../util/deep_equal').isDeepEqual(a, b, 'strict', skipPrototype),

  ...missingFunctions('util', [
    'MIMEParams',
    'MIMEType',
    'convertProcessSignalToExitCode',
    'debounce',
    'diff',
    'markPromiseAsHandled',
    'setTraceSigInt',
    'throttle',
    'transferableAbortController',
    'transferableAbortSignal',
  ]),
};

withLazy(module.exports, {
  TextDecoder: () => require('../../web/encoding/encoding').TextDecoder,
  TextEncoder: () => require('../../web/encoding/encoding').TextEncoder,
  formatWithOptions: () => formatting().formatWithOptions,
  inspect: () => formatting().inspect,
  parseArgs: () => require('@pkgjs/parseargs').parseArgs,
  parseEnv: () => require('../util/parse_env').parseEnv,
  stripVTControlCharacters: () => formatting().stripVTControlCharacters,
  styleText: () => require('../util/style_text').styleText,
  types: () => require('../../agent/inspect/types'),
});
