'use strict';
// What becomes of a rejected promise that has no handler. Called from src/node/loop/process_events.c.
const { host } = require('../../agent/agent_binding');
const process = require('../modules/process');
const options = require('./options');
const binding = require('./process_binding');

const WARNING = 'UnhandledPromiseRejectionWarning';
const ORIGIN =
  'This error originated either by throwing inside of an async function without a catch block, ' +
  'or by rejecting a promise which was not handled with .catch().';
const ADVICE =
  'To terminate the node process on unhandled promise rejection, use the CLI flag ' +
  '`--unhandled-rejections=strict` (see https://nodejs.org/api/cli.html#cli_unhandled_rejections_mode).';

const mode =
  options.valuesOf('--unhandled-rejections').at(-1) ??
  (host === 'node10' ? 'warn-if-unheard' : 'throw');

/** @type {WeakMap<object, number>} */
const ids = new WeakMap();
let lastId = 0;

/** @param {unknown} reason */
function isErrorLike(reason) {
  return typeof reason === 'object' && reason !== null && Object.hasOwn(reason, 'stack');
}

/**
 * As V8 names a value without calling its `toString`.
 * @param {any} reason
 */
function describe(reason) {
  const { toString } = Object.prototype;
  if (Object(reason) !== reason) return String(reason);
  if (typeof reason === 'function') return Function.prototype.toString.call(reason);
  const name = reason.toString === toString && reason.constructor?.name;
  return name ? `#<${name}>` : toString.call(reason);
}

/** @param {unknown} reason */
function raise(reason) {
  if (isErrorLike(reason)) return binding.reportRejection(reason);
  const error = new Error(`${ORIGIN} The promise rejected with the reason "${describe(reason)}".`);
  const name = 'UnhandledPromiseRejection';
  const stack = `${name}: ${error.message}`;
  binding.reportRejection(Object.assign(error, { code: 'ERR_UNHANDLED_REJECTION', name, stack }));
}

/**
 * @param {any} reason
 * @param {number} id
 */
function warn(reason, id) {
  const warning = new Error(
    `Unhandled promise rejection. ${ORIGIN} ${ADVICE} (rejection id: ${id})`,
  );
  let text = '[object Object]';
  try {
    text = isErrorLike(reason) ? (warning.stack = String(reason.stack)) : describe(reason);
  } catch {
    // A proxy or a getter threw.
  }
  process.emitWarning(text, WARNING);
  process.emitWarning(Object.assign(warning, { name: WARNING }));
}

/**
 * @param {unknown} reason
 * @param {Promise<unknown>} promise
 */
function emitUnhandled(reason, promise) {
  const id = ++lastId;
  ids.set(promise, id);
  if (mode === 'strict') raise(reason);
  const { domain } = /** @type {{domain?: NodeJS.EventEmitter}} */ (promise);
  const isHeard =
    domain?.emit('error', reason) ?? process.emit('unhandledRejection', reason, promise);
  if (mode === 'none' || (isHeard && mode !== 'warn')) return;
  if (mode === 'warn-if-unheard' && binding.handOverUncaught(reason)) return;
  if (mode === 'throw') raise(reason);
  else warn(reason, id);
  if (mode === 'warn-with-error-code') process.exitCode = 1;
}

/** @param {Promise<unknown>} promise */
function emitHandled(promise) {
  if (process.emit('rejectionHandled', promise)) return;
  process.emitWarning(
    `Promise rejection was handled asynchronously (rejection id: ${ids.get(promise)})`,
    'PromiseRejectionHandledWarning',
  );
}

module.exports = { emitHandled, emitUnhandled };
