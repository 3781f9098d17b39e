'use strict';
// Keys from passwords.

const { textOrBinaryInput } = require('./input');
const work = require('./work_binding');
const { adopt } = require('../buffer/buffer');
const { codedError } = require('../../agent/errors');
const {
  validateFunction,
  validateInt32,
  validateInteger,
  validateString,
} = require('../../agent/validate');

/** @typedef {import('./work_binding').Key} Key */

/** PBKDF2 takes whatever passed the checks here. */
function refusal() {
  return codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
}

/** @param {Key} key */
function keyOrThrow(key) {
  if (!key) throw refusal();
  return adopt(key);
}

/**
 * @param {any} callback
 * @returns {(key: Key) => void}
 */
function answering(callback) {
  validateFunction(callback, 'callback');
  return (key) => (key ? callback(null, adopt(key)) : callback(refusal()));
}

/**
 * @param {unknown} password
 * @param {unknown} salt
 * @param {number} size
 */
function commonArguments(password, salt, size) {
  validateInt32(size, 'keylen', 0);
  return /** @type {const} */ ([
    textOrBinaryInput(password, 'password'),
    textOrBinaryInput(salt, 'salt'),
    size,
  ]);
}

/** @param {any[]} args */
function pbkdf2Arguments([password, salt, iterations, size, digest]) {
  validateString(digest, 'digest');
  validateInt32(iterations, 'iterations', 1);
  return /** @type {const} */ ([...commonArguments(password, salt, size), iterations, digest]);
}

/** @param {any[]} args */
function scryptArguments([password, salt, size, options = {}]) {
  const { cost = 16384, blockSize = 8, parallelization = 1, maxmem = 32 * 2 ** 20 } = options;
  const { N = cost, r = blockSize, p = parallelization } = options;
  for (const [name, value] of Object.entries({ N, r, p, maxmem })) validateInteger(value, name, 0);
  return /** @type {const} */ ([...commonArguments(password, salt, size), N, r, p, maxmem]);
}

/** @type {Record<string, (...args: unknown[]) => unknown>} */
module.exports = {
  pbkdf2: (...args) => work.pbkdf2(...pbkdf2Arguments(args), answering(args[5])),
  pbkdf2Sync: (...args) => keyOrThrow(work.pbkdf2(...pbkdf2Arguments(args))),
  scrypt: (...args) => work.scrypt(...scryptArguments(args.slice(0, -1)), answering(args.at(-1))),
  scryptSync: (...args) => keyOrThrow(work.scrypt(...scryptArguments(args))),
};
