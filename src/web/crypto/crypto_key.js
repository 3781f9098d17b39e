'use strict';

const { illegalConstructor } = require('../../agent/errors');
const { cryptoKeys } = require('../../agent/inspect/key_records');
const { makeCloneable } = require('../messaging/transfers');

/**
 * What a `CryptoKey` holds. Programs see copies of its objects.
 * @typedef {object} KeyRecord
 * @property {string} type
 * @property {boolean} extractable
 * @property {Record<string, any>} algorithm
 * @property {string[]} usages
 * @property {any} material a secret key's bytes, or else a `Key`
 */

const ownCall = Symbol('own call');

class CryptoKey {
  #record;
  #algorithm;
  #usages;

  /**
   * @param {symbol} token
   * @param {KeyRecord} record
   */
  constructor(token, record) {
    if (token !== ownCall) throw illegalConstructor();
    const { hash, publicExponent } = record.algorithm;
    this.#record = record;
    this.#algorithm = {
      ...record.algorithm,
      ...(hash && { hash: { ...hash } }),
      ...(publicExponent && { publicExponent: publicExponent.slice() }),
    };
    this.#usages = [...record.usages];
    cryptoKeys.set(this, record);
    makeCloneable(this, 'web/crypto/key_copier');
  }

  get type() {
    return this.#record.type;
  }

  get extractable() {
    return this.#record.extractable;
  }

  get algorithm() {
    return this.#algorithm;
  }

  get usages() {
    return this.#usages;
  }

  /**
   * @param {number} _depth
   * @param {object} options
   * @param {(value: unknown, options: object) => string} inspect
   */
  [Symbol.for('nodejs.util.inspect.custom')](_depth, options, inspect) {
    const { type, extractable, algorithm, usages } = this;
    return `CryptoKey ${inspect({ type, extractable, algorithm, usages }, { ...options, depth: 1 })}`;
  }
}

Object.defineProperty(CryptoKey.prototype, Symbol.toStringTag, {
  value: 'CryptoKey',
  configurable: true,
});

/** @param {KeyRecord} record */
const createCryptoKey = (record) => new CryptoKey(ownCall, record);

/** @type {(key: any) => KeyRecord | undefined} */
const recordOf = (key) => cryptoKeys.get(key);

module.exports = { CryptoKey, createCryptoKey, recordOf };
