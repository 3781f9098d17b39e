'use strict';

const { readEncoding, writeKey } = require('./key_formats');
const { Buffer } = require('../buffer/buffer');
const { codedError, invalidArgType } = require('../../agent/errors');
const { keyObjects } = require('../../agent/inspect/key_records');
const { validateObject, validateOneOf } = require('../../agent/validate');
const { recordOf } = require('../../web/crypto/crypto_key');
const { equalInFixedTime } = require('../../web/crypto/digest_binding');
const { toBase64Url } = require('../../web/crypto/jwk');
const { packMaterial, unpackMaterial } = require('../../web/crypto/key_copier');
const { decode } = require('../../web/encoding/bytes_binding');
const { makeCloneable } = require('../../web/messaging/transfers');

/** @typedef {import('../../web/crypto/key_binding').Key} Key */

const ownCall = Symbol('own call');

/**
 * A secret key's bytes, or else a `Key`.
 * @param {any} key a KeyObject or a CryptoKey
 * @param {string[]} [allowed] types
 */
function materialOf(key, allowed) {
  const { type, material } = keyObjects.get(key) ?? recordOf(key);
  if (!allowed || allowed.includes(type)) return material;
  const message = `Invalid key object type ${type}, expected ${allowed.join(' or ')}.`;
  throw codedError(TypeError, 'ERR_CRYPTO_INVALID_KEY_OBJECT_TYPE', message);
}

class KeyObject {
  /**
   * @param {unknown} token
   * @param {string} type
   * @param {Key | Uint8Array} material
   */
  constructor(token, type, material) {
    if (token !== ownCall) throw invalidArgType('handle', 'object', type);
    keyObjects.set(this, { type, material });
    makeCloneable(this, 'node/crypto/key_object');
  }

  /** @param {unknown} key */
  static from(key) {
    const record = recordOf(key);
    if (!record) throw invalidArgType('key', 'CryptoKey', key);
    return createKeyObject(record.type, record.material);
  }

  /** @returns {string} */
  get type() {
    return keyObjects.get(this).type;
  }

  /** @param {KeyObject} other */
  equals(other) {
    if (!keyObjects.has(other)) throw invalidArgType('otherKeyObject', 'KeyObject', other);
    if (other.type !== this.type) return false;
    const [own, others] = [materialOf(this), materialOf(other)];
    return this.type === 'secret' ? equalInFixedTime(own, others) : own.equals(others);
  }

  /** @type {(algorithm: unknown, extractable: unknown, usages: unknown) => object} */
  toCryptoKey(algorithm, extractable, usages) {
    const format = { secret: 'raw', public: 'spki' }[this.type] ?? 'pkcs8';
    const material = materialOf(this);
    const data =
      format === 'raw'
        ? material
        : writeKey(
            material,
            readEncoding({ format: 'der', type: format }, this.type, material.type),
          );
    return require('../../web/crypto/subtle/operations').importKey(
      format,
      data,
      algorithm,
      extractable,
      usages,
    );
  }
}

Object.defineProperty(KeyObject.prototype, Symbol.toStringTag, {
  value: 'KeyObject',
  configurable: true,
});

class SecretKeyObject extends KeyObject {
  get symmetricKeySize() {
    return materialOf(this).length;
  }

  /** @param {{format?: string}} options */
  export(options = {}) {
    validateObject(options, 'options');
    validateOneOf(options.format, 'options.format', [undefined, 'buffer', 'jwk']);
    const bytes = materialOf(this);
    return options.format === 'jwk' ? { kty: 'oct', k: toBase64Url(bytes) } : Buffer.from(bytes);
  }
}

/** @param {Key} key */
function pssDetails(key) {
  const saltLength = key.smallInteger('saltlen');
  if (saltLength === undefined) return {};
  const hash = (/** @type {string} */ part) =>
    (key.text(part) ?? 'sha1').toLowerCase().replace('sha2-', 'sha');
  return { hashAlgorithm: hash('digest'), mgf1HashAlgorithm: hash('mgf1-digest'), saltLength };
}

class AsymmetricKeyObject extends KeyObject {
  get asymmetricKeyType() {
    return materialOf(this).type.toLowerCase();
  }

  get asymmetricKeyDetails() {
    const key = /** @type {Key} */ (materialOf(this));
    if (key.type === 'EC') return { namedCurve: key.text('group') };
    const exponent = key.type.startsWith('RSA') && key.integer('e');
    if (!exponent) return {};
    const publicExponent = BigInt(`0x0${decode(exponent, 'hex')}`);
    return {
      modulusLength: key.bits,
      publicExponent,
      ...(key.type === 'RSA-PSS' && pssDetails(key)),
    };
  }

  /** @param {Record<string, any>} options */
  export(options) {
    const key = materialOf(this);
    return writeKey(key, readEncoding(options, this.type, key.type));
  }
}

class PublicKeyObject extends AsymmetricKeyObject {}
class PrivateKeyObject extends AsymmetricKeyObject {}

/**
 * @param {string} type
 * @param {Key | Uint8Array} material
 */
function createKeyObject(type, material) {
  const Class = { secret: SecretKeyObject, public: PublicKeyObject }[type] ?? PrivateKeyObject;
  return new Class(ownCall, type, material);
}

/** @param {KeyObject} key */
const copy = (key) => [key.type, packMaterial(key.type, materialOf(key))];

/** @param {any[]} parts */
const revive = ([type, packed]) => createKeyObject(type, unpackMaterial(type, packed));

module.exports = { KeyObject, copy, createKeyObject, materialOf, revive };
