'use strict';
// Random bytes come from the platform, which may seed them.

const { binaryInput } = require('./input');
const { afterRandomFill } = require('../../web/crypto/work_binding');
const { fillRandom } = require('../../agent/agent_binding');
const { outOfRange } = require('../../agent/errors');
const { validateFunction, validateInteger, validateNumber } = require('../../agent/validate');
const { bindCallback } = require('../async/async_binding');
const process = require('../modules/process');
const { Buffer } = require('../buffer/buffer');

const MOST_BYTES = 2 ** 31 - 1;
const INTEGER_BYTES = 6;
const INTEGER_RANGE = 256 ** INTEGER_BYTES;
/** Node draws this many integers at a time, and a callback that finds none left waits for the pool. */
const INTEGERS_IN_STOCK = 1024;

let integersLeft = 0;
/** @type {(() => void)[]} */
const awaitingStock = [];

/** @param {() => void} callback */
const answerByPool = (callback) => afterRandomFill(bindCallback(callback, 'RANDOMBYTESREQUEST'));

/**
 * The offset and the size count elements, not bytes.
 * @param {any} target
 * @param {number} [offset]
 * @param {number} [size]
 */
function randomFillSync(target, offset = 0, size = undefined) {
  const bytes = binaryInput(target, 'buf');
  const unit = target.BYTES_PER_ELEMENT ?? 1;
  validateNumber(offset, 'offset', 0, bytes.length / unit);
  if (size !== undefined) validateNumber(size, 'size', 0, bytes.length / unit - offset);
  fillRandom(
    bytes.subarray(offset * unit, size === undefined ? undefined : (offset + size) * unit),
    true,
  );
  return target;
}

/**
 * @param {any} target
 * @param {any[]} args an offset and a size, each optional, and the callback
 */
function randomFill(target, ...args) {
  const callback = args.pop();
  validateFunction(callback, 'callback');
  randomFillSync(target, args[0], args[1]);
  if (target.byteLength === 0 || args[1] === 0) callback(null, target);
  else answerByPool(() => callback(null, target));
}

/**
 * @param {number} size
 * @param {Function} [callback]
 */
function randomBytes(size, callback) {
  validateNumber(size, 'size', 0, MOST_BYTES);
  const bytes = Buffer.allocUnsafe(size);
  return callback === undefined ? randomFillSync(bytes) : randomFill(bytes, callback);
}

/** @param {() => void} retry */
function restock(retry) {
  if (awaitingStock.push(retry) > 1) return;
  answerByPool(() => {
    integersLeft = INTEGERS_IN_STOCK;
    for (const waiter of awaitingStock.splice(0)) waiter();
  });
}

/** @param {any[]} args an optional minimum, the bound, and an optional callback */
function randomInt(...args) {
  const hasMin = args[1] !== undefined && typeof args[1] !== 'function';
  const [min, max, callback] = hasMin ? args : [0, ...args];
  if (callback !== undefined) validateFunction(callback, 'callback');
  validateInteger(min, 'min');
  validateInteger(max, 'max');
  const range = max - min;
  if (range <= 0) throw outOfRange('max', `greater than the value of "min" (${min})`, max);
  if (range >= INTEGER_RANGE)
    throw outOfRange(hasMin ? 'max - min' : 'max', `<= ${INTEGER_RANGE - 1}`, range);

  if (callback && integersLeft === 0) return restock(() => randomInt(min, max, callback));
  integersLeft = (integersLeft || INTEGERS_IN_STOCK) - 1;

  // Drawing again past the last whole multiple keeps every result equally likely.
  let drawn;
  do {
    drawn = randomBytes(INTEGER_BYTES).readUIntBE(0, INTEGER_BYTES);
  } while (drawn >= INTEGER_RANGE - (INTEGER_RANGE % range));
  const result = min + (drawn % range);
  return callback ? process.nextTick(callback, undefined, result) : result;
}

module.exports = { randomBytes, randomFill, randomFillSync, randomInt };
