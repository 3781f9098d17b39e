'use strict';
// Keys from passwords and from other keys.

const { secretInput, textOrBinaryInput } = require('./input');
const { bindCallback } = require('../async/async_binding');
const { adopt } = require('../buffer/buffer');
const { codedError, outOfRange } = require('../../agent/errors');
const {
  validateFunction,
  validateInt32,
  validateInteger,
  validateString,
} = require('../../agent/validate');
const work = require('../../web/crypto/derive_binding');
const { afterHkdf } = require('../../web/crypto/work_binding');

const LONGEST_INFO = 1024;
const SCRYPT_NAMES = { N: 'cost', r: 'blockSize', p: 'parallelization' };

/**
 * @param {any} callback
 * @param {string} type for `async_hooks`
 * @returns {import('../../web/crypto/work_binding').Done<Uint8Array>}
 */
function answering(callback, type) {
  validateFunction(callback, 'callback');
  const bound = bindCallback(callback, type);
  return (error, key) => (key ? bound(null, adopt(key)) : bound(error));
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
  for (const [short, long] of Object.entries(SCRYPT_NAMES)) {
    if (options[short] === undefined || options[long] === undefined) continue;
    const message = `Option "${short}" cannot be used in combination with option "${long}"`;
    throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
  }
  const { cost = 0, blockSize = 0, parallelization = 0, maxmem = 0 } = options;
  const { N = cost, r = blockSize, p = parallelization } = options;
  for (const [name, value] of Object.entries({ N, r, p, maxmem })) validateInteger(value, name, 0);
  const common = commonArguments(password, salt, size);
  return /** @type {const} */ ([...common, N || 16384, r || 8, p || 1, maxmem || 32 * 2 ** 20]);
}

/** @param {any[]} args */
function hkdfSync(...[digest, key, salt, givenInfo, size]) {
  validateString(digest, 'digest');
  const inputs = /** @type {const} */ ([secretInput(key), textOrBinaryInput(salt, 'salt')]);
  const info = textOrBinaryInput(givenInfo, 'info');
  validateInteger(size, 'length', 0);
  if (info.length > LONGEST_INFO) {
    throw outOfRange('info', `must not contain more than ${LONGEST_INFO} bytes`, info.length);
  }
  return require('../../web/crypto/digests').hkdf(digest, ...inputs, info, size).buffer;
}

/** @type {Record<string, (...args: any[]) => unknown>} */
module.exports = {
  hkdf(...args) {
    const key = hkdfSync(...args);
    validateFunction(args[5], 'callback');
    afterHkdf(bindCallback(() => args[5](null, key), 'DERIVEBITSREQUEST'));
  },
  hkdfSync,
  pbkdf2: (...args) => work.pbkdf2(...pbkdf2Arguments(args), answering(args[5], 'PBKDF2REQUEST')),
  pbkdf2Sync: (...args) => adopt(work.pbkdf2(...pbkdf2Arguments(args))),
  scrypt: (...args) =>
    work.scrypt(...scryptArguments(args.slice(0, -1)), answering(args.at(-1), 'SCRYPTREQUEST')),
  scryptSync: (...args) => adopt(work.scrypt(...scryptArguments(args))),
};
