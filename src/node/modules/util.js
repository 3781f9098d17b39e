'use strict';
// Most programs load this for one small function, so the large ones wait for their first use.

const { withLazy } = require('../util/lazy');
const { debuglog, deprecate } = require('../util/notices');
const { callbackify, promisify } = require('../util/promisify');
const { invalidArgType, missingFunctions, outOfRange } = require('../../agent/errors');
const validate = require('../../agent/validate');

const formatting = () => require('../../agent/inspect/inspect');
const signalCarrier = () => require('../events/signal_carrier');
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
  validate.validateAbortSignal(signal, 'signal');
  if (Object(resource) !== resource) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return Promise.resolve();
  const { listenOnce } = require('../events/abort_listener');
  // Nobody is told once the resource has been collected.
  const owner = new WeakRef(/** @type {object} */ (resource));
  return new Promise((resolve) => {
    listenOnce(signal, 'abort', (event) => owner.deref() && resolve(event));
  });
}

/**
 * @param {Record<string, unknown>} target
 * @param {any} source
 */
function extend(target, source) {
  if (typeof source !== 'object' || source === null) return target;
  for (const key of Object.keys(source).reverse()) target[key] = source[key];
  return target;
}

/** @param {number} errno */
function checkedErrno(errno) {
  validate.validateNumber(errno, 'err');
  if (errno < 0 && Number.isSafeInteger(errno)) return errno;
  throw outOfRange('err', 'a negative integer', errno);
}

function getSystemErrorMap() {
  const { codes, errorMessage } = systemErrors();
  return new Map(
    Object.entries(codes).map(([name, errno]) => [errno, [name, errorMessage(errno)]]),
  );
}

/** @param {string} name */
function convertProcessSignalToExitCode(name) {
  const { signals } = require('../constants_binding');
  validate.validateOneOf(name, 'signalCode', Object.keys(signals));
  return 128 + Reflect.get(signals, name);
}

/**
 * @param {any} [count] or the options
 * @param {any} [options]
 */
function getCallSites(count = 10, options) {
  if (options === undefined && typeof count === 'object') [count, options] = [10, count];
  if (options !== undefined) validate.validateObject(options, 'options');
  validate.validateBoolean(options?.sourceMap ?? false, 'options.sourceMap');
  validate.validateInteger(count, 'frameCount', 1, 200);
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { stackTraceLimit: count });
  Error.prepareStackTrace = (_, sites) =>
    sites.map((site) => ({
      functionName: site.getFunctionName() ?? '',
      scriptName: site.getFileName(),
      lineNumber: site.getLineNumber(),
      column: site.getColumnNumber(),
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
  convertProcessSignalToExitCode,
  debug: debuglog,
  debuglog,
  deprecate,
  getCallSites,
  getSystemErrorMap,
  inherits,
  isArray: deprecate(
    Array.isArray,
    'The `util.isArray` API is deprecated. Please use `Array.isArray()` instead.',
    'DEP0044',
  ),
  promisify,

  /** @param {unknown[]} args */
  format: (...args) => formatting().format(...args),
  /** @param {number} errno */
  getSystemErrorMessage: (errno) => systemErrors().errorMessage(checkedErrno(errno)),
  /** @param {number} errno */
  getSystemErrorName: (errno) => systemErrors().errorName(checkedErrno(errno)),
  /** @param {unknown} value */
  toUSVString: (value) => `${value}`.toWellFormed(),

  /** @type {typeof import('../system_error').errnoException} */
  _errnoException: (errno, ...rest) => systemErrors().errnoException(checkedErrno(errno), ...rest),
  /** @type {typeof import('../system_error').hostPortException} */
  _exceptionWithHostPort: (...args) => systemErrors().hostPortException(...args),
  _extend: deprecate(
    extend,
    'The `util._extend` API is deprecated. Please use Object.assign() instead.',
    'DEP0060',
  ),

  /**
   * @param {unknown} a
   * @param {unknown} b
   * @param {boolean} [skipPrototype]
   */
  isDeepStrictEqual: (a, b, skipPrototype) =>
    require('../util/deep_equal').isDeepEqual(a, b, 'strict', skipPrototype),

  ...missingFunctions('util', ['debounce', 'markPromiseAsHandled', 'setTraceSigInt', 'throttle']),
};

withLazy(module.exports, {
  MIMEParams: () => require('../util/mime').MIMEParams,
  MIMEType: () => require('../util/mime').MIMEType,
  TextDecoder: () => require('../../web/encoding/encoding').TextDecoder,
  TextEncoder: () => require('../../web/encoding/encoding').TextEncoder,
  diff: () => require('../util/diff').diff,
  formatWithOptions: () => formatting().formatWithOptions,
  inspect: () => formatting().inspect,
  parseArgs: () => require('@pkgjs/parseargs').parseArgs,
  parseEnv: () => require('../util/parse_env').parseEnv,
  stripVTControlCharacters: () => formatting().stripVTControlCharacters,
  styleText: () => require('../util/style_text').styleText,
  transferableAbortController: () => signalCarrier().transferableAbortController,
  transferableAbortSignal: () => signalCarrier().transferableAbortSignal,
  types: () => require('../../agent/inspect/types'),
});
