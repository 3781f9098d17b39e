'use strict';
// The events that the loop itself sends to `process`. Called from src/node/loop/process_events.c.
const agent = require('../../agent/agent_binding');
const process = require('../modules/process');
const { setImmediate } = require('../timers/timers_binding');
const { emitExit, getExitCode, setExitCode } = require('./exit');
const binding = require('./process_binding');

const EXIT_UNCAUGHT = 1;
const EXIT_NO_HANDLER = 6;
const EXIT_UNSETTLED_AWAIT = 13;

/** @type {((error: unknown) => void) | null} */
let captureCallback = null;
/** @type {((error: unknown) => unknown)[]} The latest first. One that has handled an error gives true. */
const addedCallbacks = [];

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
  if (agent.isMainThread) agent.write(2, require('./fatal').describe(error));
  else require('../worker/process').reportFatal(error);
}

/** @param {unknown} error */
function isCaptured(error) {
  if (!captureCallback) return addedCallbacks.some((callback) => callback(error) === true);
  captureCallback(error);
  return true;
}

/** @type {(error: unknown, origin: string) => boolean} */
function isHeard(error, origin) {
  if (agent.isMainThread && require('./options').has('--abort-on-uncaught-exception')) {
    reportFatal(error);
    process.abort();
  }
  return process.emit('uncaughtException', error, origin) || binding.handOverUncaught(error);
}

/**
 * `process._fatalException`, which packages wrap. Tells whether the program goes on.
 * @param {unknown} error
 * @param {boolean} fromPromise
 */
function offerUncaught(error, fromPromise) {
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (!isCaptured(error) && !isHeard(error, origin)) {
    try {
      if (!process._exiting) setExitCode(EXIT_UNCAUGHT);
      emitExit();
    } catch {
      // As in Node, the first error is the one to show.
    }
    return false;
  }
  // The ticks that the error has cut short run after the next callback, so there must be one.
  setImmediate(() => {});
  return true;
}

/**
 * Returns only if the program goes on.
 * @param {unknown} error
 * @param {boolean} fromPromise
 */
function handleUncaught(error, fromPromise) {
  const hasHandler = typeof process._fatalException === 'function';
  if (hasHandler && process._fatalException(error, fromPromise) !== false) return;
  // No code is set if a listener for 'exit' threw. A worker's then stays 0, as in Node.
  const code = getExitCode() ?? (agent.isMainThread ? EXIT_UNCAUGHT : 0);
  binding.setExitCode(hasHandler ? code : EXIT_NO_HANDLER);
  if (hasHandler || agent.isMainThread) reportFatal(error);
  binding.stop();
}

/** @param {((error: unknown) => void) | null} callback */
function setUncaughtExceptionCaptureCallback(callback) {
  const { codedError, invalidArgType } = require('../../agent/errors');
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

/** @param {(error: unknown) => unknown} callback */
function addUncaughtExceptionCaptureCallback(callback) {
  require('../../agent/validate').validateFunction(callback, 'fn');
  addedCallbacks.unshift(callback);
}

function hasUncaughtExceptionCaptureCallback() {
  return captureCallback !== null;
}

module.exports = {
  emitBeforeExit,
  emitLastExit,
  handleUncaught,
  offerUncaught,
  reportFatal,
  addUncaughtExceptionCaptureCallback,
  setUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback,
};
