'use strict';
// The methods of `crypto.subtle`. Each checks its arguments, and then settles a promise.

const support = require('./support');
const { createCryptoKey, recordOf } = require('../crypto_key');
const { hash } = require('../digests');
const { webHost } = require('../../../agent/agent_binding');
const { DOMException } = require('../../dom_exception');
const { decode, encode } = require('../../encoding/bytes_binding');

const { accessError, bytesArgument, dataError, notSupported, operationError, usageError } = support;

/**
 * @typedef {import('./support').Algorithm} Algorithm
 * @typedef {import('./support').KeyRecord} KeyRecord
 * @typedef {import('./support').Parameters} Parameters
 * @typedef {[job: import('./support').Job, finish: (result: any) => unknown]} Plan
 */

const ALGORITHMS = new Map(
  [...require('./hashing'), ...require('./aes'), ...require('./signing')].map((algorithm) => [
    algorithm.name.toUpperCase(),
    algorithm,
  ]),
);
const FORMATS = ['raw', 'jwk', 'spki', 'pkcs8'];
const USAGES = [
  'encrypt',
  'decrypt',
  'sign',
  'verify',
  'deriveKey',
  'deriveBits',
  'wrapKey',
  'unwrapKey',
];

/**
 * @template {keyof Algorithm} K
 * @param {unknown} given
 * @param {K} operation
 * @returns {[Algorithm & Required<Pick<Algorithm, K>>, Parameters]}
 */
function algorithmFor(given, operation) {
  const parameters = support.parametersOf(given);
  const name = support.upperNameOf(parameters);
  const algorithm = ALGORITHMS.get(name);
  if (!algorithm?.[operation]) throw support.unknownAlgorithm(name);
  return [/** @type {any} */ (algorithm), parameters];
}

/**
 * @param {unknown} value
 * @param {string[]} allowed
 * @param {string} type
 */
function oneOf(value, allowed, type) {
  const text = `${value}`;
  if (allowed.includes(text)) return text;
  if (text.startsWith('raw-')) throw notSupported(`The format ${text} is not supported in gyre`);
  throw webHost.typeError(
    'ERR_INVALID_ARG_VALUE',
    `'${text}' is not a valid enum value of type ${type}.`,
  );
}

/** @param {any} given */
function usagesOf(given) {
  if (Object(given) !== given) {
    throw webHost.typeError(
      'ERR_INVALID_ARG_TYPE',
      'The usages cannot be converted to a sequence.',
    );
  }
  const usages = [...given].map((usage) => oneOf(usage, USAGES, 'KeyUsage'));
  return USAGES.filter((usage) => usages.includes(usage));
}

/** @param {unknown} key */
function keyArgument(key) {
  const record = recordOf(key);
  if (record) return record;
  throw webHost.typeError('ERR_INVALID_ARG_TYPE', 'The key is not of type CryptoKey.');
}

/**
 * @param {unknown} key
 * @param {Algorithm} algorithm
 * @param {string} usage
 */
function keyFor(key, algorithm, usage) {
  const record = keyArgument(key);
  if (record.algorithm.name !== algorithm.name) throw accessError('Key algorithm mismatch');
  if (!record.usages.includes(usage)) throw accessError(`Unable to use this key to ${usage}`);
  return record;
}

/**
 * @param {Algorithm} algorithm
 * @param {string[]} usages
 * @param {string[]} types of the keys that share them; the first must get one, unless it is public
 */
function checkUsages(algorithm, usages, types) {
  if (usages.some((usage) => !types.some((type) => algorithm.usages[type].includes(usage)))) {
    throw usageError(`Unsupported key usage for ${algorithm.name} key`);
  }
  if (
    types[0] !== 'public' &&
    !usages.some((usage) => algorithm.usages[types[0]].includes(usage))
  ) {
    throw usageError(`Usages cannot be empty when importing a ${types[0]} key.`);
  }
}

/**
 * @param {import('../jwk').Jwk} jwk
 * @param {Algorithm} algorithm
 * @param {KeyRecord} key
 */
function checkJwk({ alg, ext, key_ops: operations, use }, algorithm, key) {
  if (use !== undefined && key.usages.length > 0 && use !== (algorithm.sign ? 'sig' : 'enc')) {
    throw dataError('Invalid JWK "use" Parameter');
  }
  if (
    operations !== undefined &&
    key.usages.some((usage) => !Array.from(operations).includes(usage))
  ) {
    throw dataError('Key operations and usage mismatch');
  }
  if (ext === false && key.extractable)
    throw dataError('JWK "ext" Parameter and extractable mismatch');
  if (alg !== undefined && !algorithm.jwkNames?.(key.algorithm).includes(alg)) {
    throw dataError('JWK "alg" does not match the requested algorithm');
  }
}

/** @type {(format: unknown, data: any, algorithm: unknown, extractable: unknown, usages: unknown) => object} */
function importKey(givenFormat, givenData, given, extractable, givenUsages) {
  const format = oneOf(givenFormat, FORMATS, 'KeyFormat');
  const usages = usagesOf(givenUsages);
  const [algorithm, parameters] = algorithmFor(given, 'importKey');
  const data = format === 'jwk' ? Object(givenData) : bytesArgument(givenData, 'keyData');
  const key = {
    ...algorithm.importKey(format, data, parameters),
    extractable: Boolean(extractable),
    usages,
  };
  checkUsages(algorithm, usages, [key.type]);
  if (extractable && !algorithm.exportKey)
    throw usageError(`${algorithm.name} keys are not extractable`);
  if (format === 'jwk') checkJwk(data, algorithm, key);
  return createCryptoKey(key);
}

/** @type {(format: unknown, key: unknown) => any} */
function exportKey(givenFormat, givenKey) {
  const format = oneOf(givenFormat, FORMATS, 'KeyFormat');
  const key = keyArgument(givenKey);
  const [algorithm] = algorithmFor(key.algorithm, 'importKey');
  if (!algorithm.exportKey) throw notSupported(`${algorithm.name} key export is not supported`);
  if (!key.extractable) throw accessError('key is not extractable');
  const exported = algorithm.exportKey(format, key);
  if (format !== 'jwk') return exported.buffer;
  const alg = algorithm.jwkNames?.(key.algorithm)[0];
  return { key_ops: [...key.usages], ext: true, ...(alg && { alg }), ...exported };
}

/** @param {Uint8Array} bytes which fill their buffer */
const bufferOf = (bytes) => bytes.buffer;

/** @type {(operation: 'encrypt' | 'decrypt' | 'sign' | 'wrapKey' | 'unwrapKey', algorithm: unknown, key: unknown, data: unknown) => import('./support').Job} */
function transform(operation, given, key, data) {
  const bytes = bytesArgument(data, 'data');
  const [algorithm, parameters] = algorithmFor(given, operation);
  return algorithm[operation](parameters, keyFor(key, algorithm, operation), bytes);
}

/** @type {(usage: string, algorithm: unknown, key: unknown, length: any) => import('./support').Job} */
function derive(usage, given, key, length) {
  const [algorithm, parameters] = algorithmFor(given, 'deriveBits');
  const bits = length === null ? null : support.requiredInteger({ length }, 'length');
  return algorithm.deriveBits(parameters, keyFor(key, algorithm, usage), bits);
}

/** @type {(result: unknown) => Plan} */
const atOnce = (result) => [(done) => done(null), () => result];

/** @param {Uint8Array} bytes */
function parseJwk(bytes) {
  try {
    return JSON.parse(decode(bytes, 'utf8'));
  } catch {
    throw dataError('Invalid wrapped JWK key');
  }
}

/** @type {Record<string, (...args: any[]) => Plan>} */
const PLANS = {
  encrypt: (algorithm, key, data) => [transform('encrypt', algorithm, key, data), bufferOf],
  decrypt: (algorithm, key, data) => [transform('decrypt', algorithm, key, data), bufferOf],
  sign: (algorithm, key, data) => [transform('sign', algorithm, key, data), bufferOf],

  verify(given, key, givenSignature, givenData) {
    const [signature, data] = [
      bytesArgument(givenSignature, 'signature'),
      bytesArgument(givenData, 'data'),
    ];
    const [algorithm, parameters] = algorithmFor(given, 'verify');
    return [
      algorithm.verify(parameters, keyFor(key, algorithm, 'verify'), data, signature),
      Boolean,
    ];
  },

  digest(algorithm, data) {
    const bytes = bytesArgument(data, 'data');
    const name = support.digestName(support.hashNamed(algorithm));
    return [support.quickJob(() => hash(name, bytes)), bufferOf];
  },

  generateKey(given, extractable, givenUsages) {
    const usages = usagesOf(givenUsages);
    const [algorithm, parameters] = algorithmFor(given, 'generateKey');
    const job = algorithm.generateKey(parameters);
    checkUsages(algorithm, usages, Object.keys(algorithm.usages));
    /** @type {(key: import('./support').BareKey, type: string) => object} */
    const create = (key, type) =>
      createCryptoKey({
        ...key,
        type,
        extractable: type === 'public' || Boolean(extractable),
        usages: usages.filter((usage) => algorithm.usages[type].includes(usage)),
      });
    return [
      job,
      (key) =>
        key.type === 'secret'
          ? create(key, 'secret')
          : { publicKey: create(key, 'public'), privateKey: create(key, 'private') },
    ];
  },

  deriveKey(algorithm, key, derived, extractable, givenUsages) {
    const usages = usagesOf(givenUsages);
    const [target, parameters] = algorithmFor(derived, 'keyLength');
    const job = derive('deriveKey', algorithm, key, target.keyLength(parameters));
    return [job, (bytes) => importKey('raw', bytes, parameters, extractable, usages)];
  },

  deriveBits: (algorithm, key, length = null) => [
    derive('deriveBits', algorithm, key, length),
    bufferOf,
  ],
  importKey: (format, data, algorithm, extractable, usages) =>
    atOnce(importKey(format, data, algorithm, extractable, usages)),
  exportKey: (format, key) => atOnce(exportKey(format, key)),

  wrapKey(format, key, wrappingKey, algorithm) {
    let data = exportKey(format, key);
    if (format === 'jwk') {
      // AES-KW takes whole blocks of 8 bytes.
      const text = JSON.stringify(data);
      const pads = keyArgument(wrappingKey).algorithm.name === 'AES-KW';
      data = encode(pads ? text.padEnd(Math.ceil(text.length / 8) * 8) : text, 'utf8');
    }
    return [transform('wrapKey', algorithm, wrappingKey, data), bufferOf];
  },

  unwrapKey(format, data, unwrappingKey, algorithm, unwrapped, extractable, givenUsages) {
    const usages = usagesOf(givenUsages);
    return [
      transform('unwrapKey', algorithm, unwrappingKey, data),
      (bytes) =>
        importKey(
          format,
          format === 'jwk' ? parseJwk(bytes) : bytes,
          unwrapped,
          extractable,
          usages,
        ),
    ];
  },
};

/** @param {unknown} cause */
function failure(cause) {
  if (cause instanceof DOMException || Object(cause).code === 'ERR_NO_CRYPTO') return cause;
  const error = operationError('The operation failed for an operation-specific reason');
  return Object.defineProperty(error, 'cause', {
    value: cause,
    writable: true,
    configurable: true,
  });
}

/**
 * @param {string} method
 * @param {unknown[]} args
 */
function perform(method, args) {
  return new Promise((resolve, reject) => {
    const [job, finish] = PLANS[method](...args);
    job((error, result) => {
      try {
        if (error) reject(failure(error));
        else resolve(finish(result));
      } catch (refusal) {
        reject(refusal);
      }
    });
  });
}

module.exports = { importKey, perform };
