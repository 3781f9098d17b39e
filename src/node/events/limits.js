'use strict';
// How many listeners of one type an emitter takes before it warns of a leak.

const { validateNumber } = require('../../agent/validate');

let defaultLimit = 10;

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

/**
 * @param {object} emitter
 * @param {string | symbol} type
 * @param {{length: number, warned?: boolean}} listeners
 */
function checkEmitter(emitter, type, listeners) {
  const limit = ofEmitter(emitter);
  const count = listeners.length;
  if (limit === 0 || count <= limit || listeners.warned) return;
  listeners.warned = true;

  const { inspect } = require('../../agent/inspect/inspect');
  const warning = new Error(
    `Possible EventEmitter memory leak detected. ${count} ${String(type)} listeners added to ` +
      `${inspect(emitter, { depth: -1 })}. MaxListeners is ${limit}. ` +
      'Use emitter.setMaxListeners() to increase limit',
  );
  const name = 'MaxListenersExceededWarning';
  require('../modules/process').emitWarning(Object.assign(warning, { name, emitter, type, count }));
}

module.exports = { checkEmitter, getDefault, ofEmitter, setDefault };
