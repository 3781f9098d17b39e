'use strict';
// The events that the loop itself sends to `process`. Called from src/node/checkpoint.c.
const agent = require('../../web/agent_binding');
const process = require('../modules/process');
const { setImmediate } = require('../timers/timers_binding');
const { emitExit, getExitCode, setExitCode } = require('./exit');
const binding = require('./process_binding');

const EXIT_UNCAUGHT = 1;
const EXIT_UNSETTLED_AWAIT = 13;

/** @type {((error: unknown) => void) | null} */
let captureCallback = null;
/** @type {WeakMap<object, number>} */
const rejectionIds = new WeakMap();
let lastRejectionId = 0;

function emitBeforeExit() {
  process.emit('beforeExit', getExitCode() ?? 0);
}

/** @param {boolean} mainIsUnsettled */
function emitLastExit(mainIsUnsettled) {
  if (mainIsUnsettled && getExitCode() === undefined) {
    setExitCode(EXIT_UNSETTLED_AWAIT);
    agent.write(2, 'Warning: Detected unsettled top-level await\n');
  }
  emitExit();
}

/** @param {unknown} error */
function reportFatal(error) {
  if (agent.isMainThread) agent.write(2, require('../fatal').describe(error));
  else require('../worker/process').reportFatal(error);
}

/**
 * Returns only if the program goes on.
 * @param {unknown} error
 * @param {boolean} fromPromise
 */
function handleUncaught(error, fromPromise) {
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (captureCallback) captureCallback(error);
  else if (!process.emit('uncaughtException', error, origin)) die(error);
  // The ticks that the error has cut short run after the next callback, so there must be one.
  setImmediate(() => {});
}

/** @param {unknown} error */
function die(error) {
  try {
    if (!process._exiting) setExitCode(EXIT_UNCAUGHT);
    emitExit();
  } catch {
    // As in Node, the first error is the one to show.
  }
  binding.setExitCode(getExitCode() ?? EXIT_UNCAUGHT);
  reportFatal(error);
  binding.stop();
}

/** @param {unknown} reason */
function isErrorLike(reason) {
  return typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');
}

/** @param {unknown} reason */
function describeReason(reason) {
  if (Object(reason) !== reason) return String(reason);
  return require('../../web/console/inspect').inspect(reason, { depth: 0, customInspect: false });
}

/** @param {unknown} reason */
function wrapReason(reason) {
  const error = new Error(
    'This error originated either by throwing inside of an async function without a catch block, ' +
      'or by rejecting a promise which was not handled with .catch(). ' +
      `The promise rejected with the reason "${describeReason(reason)}".`,
  );
  const name = 'UnhandledPromiseRejection';
  const stack = `${name}: ${error.message}`;
  return Object.assign(error, { code: 'ERR_UNHANDLED_REJECTION', name, stack });
}

/**
 * @param {any} reason
 * @param {Promise<unknown>} promise
 */
function emitUnhandledRejection(reason, promise) {
  rejectionIds.set(promise, ++lastRejectionId);
  if (process.emit('unhandledRejection', reason, promise)) return;
  if (agent.host === 'node10') {
    const text = isErrorLike(reason) ? reason.stack : describeReason(reason);
    process.emitWarning(String(text), 'UnhandledPromiseRejectionWarning');
  } else {
    binding.reportRejection(isErrorLike(reason) ? reason : wrapReason(reason));
  }
}

/** @param {Promise<unknown>} promise */
function emitRejectionHandled(promise) {
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning(
    `Promise rejection was handled asynchronously (rejection id: ${rejectionIds.get(promise)})`,
    'PromiseRejectionHandledWarning',
  );
}

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  const { codedError, invalidArgType } = require('../../web/errors');
  if (callback !== null && typeof callback !== 'function') {
    throw invalidArgType('fn', ['Function', 'null'], callback);
  }
  if (callback && captureCallback) {
    throw codedError(
      Error,
      'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET',
      '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active',
    );
  }
  captureCallback = callback;
}

function hasUncaughtExceptionCaptureCallback() {
  return captureCallback !== null;
}

module.exports = {
  emitBeforeExit,
  emitLastExit,
  handleUncaught,
  reportFatal,
  emitUnhandledRejection,
  emitRejectionHandled,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback,
};
