'use strict';
// How many listeners of one type an emitter or an event target takes before it warns of a leak.

const { validateNumber } = require('../../web/validate');

let defaultLimit = 10;

/** @type {WeakMap<object, {limit: number, hasWarned: boolean}>} */
const targets = new WeakMap();

function getDefault() {
  return defaultLimit;
}

/** @param {number} limit */
function setDefault(limit) {
  validateNumber(limit, 'defaultMaxListeners', 0);
  defaultLimit = limit;
}

/** @param {{_maxListeners?: number}} emitter */
function ofEmitter(emitter) {
  return emitter._maxListeners ?? defaultLimit;
}

/** @param {EventTarget} target */
function ofTarget(target) {
  return targets.get(target)?.limit ?? (target instanceof AbortSignal ? 0 : defaultLimit);
}

/**
 * @param {EventTarget} target
 * @param {number} limit
 */
function setOfTarget(target, limit) {
  targets.set(target, { limit, hasWarned: false });
}

/**
 * @param {{emitter?: object, target?: object, type: string | symbol, count: number}} facts
 * @param {number} limit
 */
function warn(facts, limit) {
  const { inspect } = require('../../web/console/inspect');
  const { emitter, target, type, count } = facts;
  const message =
    `Possible ${emitter ? 'EventEmitter' : 'EventTarget'} memory leak detected. ` +
    `${count} ${String(type)} listeners added to ${inspect(emitter ?? target, { depth: -1 })}. ` +
    `MaxListeners is ${limit}. ` +
    `Use ${emitter ? 'emitter' : 'events'}.setMaxListeners() to increase limit`;
  const name = 'MaxListenersExceededWarning';
  process.emitWarning(Object.assign(new Error(message), { name }, facts));
}

/**
 * @param {object} emitter
 * @param {string | symbol} type
 * @param {Function[] & {warned?: boolean}} listeners
 */
function checkEmitter(emitter, type, listeners) {
  const limit = ofEmitter(emitter);
  if (limit === 0 || listeners.length <= limit || listeners.warned) return;
  listeners.warned = true;
  warn({ emitter, type, count: listeners.length }, limit);
}

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {number} count
 */
function checkTarget(target, type, count) {
  const limit = ofTarget(target);
  if (limit === 0 || count <= limit || targets.get(target)?.hasWarned) return;
  targets.set(target, { limit, hasWarned: true });
  warn({ target, type, count }, limit);
}

module.exports = {
  checkEmitter,
  checkTarget,
  getDefault,
  ofEmitter,
  ofTarget,
  setDefault,
  setOfTarget,
};
