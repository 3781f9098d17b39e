'use strict';
// RSASSA-PKCS1-v1_5, RSA-PSS, ECDSA and Ed25519.

const {
  accessError,
  dataError,
  digestName,
  hashOf,
  notSupported,
  quickJob,
  required,
  requiredBytes,
  requiredInteger,
} = require('./support');
const { hash } = require('../digests');
const { CURVES, curveOf, keyFromJwk, keyToJwk } = require('../jwk');
const { generateKey, keyFromParts } = require('../key_binding');
const formats = require('../key_format_binding');
const { sign, verify } = require('../signatures');
const { decode } = require('../../encoding/bytes_binding');

/**
 * @typedef {import('../key_binding').Key} Key
 * @typedef {import('./support').Parameters} Parameters
 * @typedef {import('../key_binding').Settings} Settings
 *
 * @typedef {object} Family
 * @property {string} type OpenSSL's
 * @property {(parameters: Parameters) => Parameters} chosen what a program fixes for a key
 * @property {(key: Key) => Parameters} [found] what the key itself says
 * @property {(parameters: Parameters) => Settings} settings to generate a key
 * @property {(parameters: Parameters, algorithm: Parameters) => import('../signatures').Scheme} scheme
 * @property {(algorithm: Parameters) => (string | undefined)[]} jwkNames
 */

/** The type of key that each format holds. @type {Record<string, string>} */
const KEY_TYPES = { raw: 'public', spki: 'public', pkcs8: 'private' };

/**
 * @param {Family} family
 * @param {string} format
 * @param {any} data
 * @param {Parameters} chosen
 */
function readKey({ type }, format, data, { namedCurve }) {
  if (format === 'raw' && type === 'RSA') throw notSupported('An RSA key has no raw format');
  try {
    if (format === 'jwk') return keyFromJwk(data, data.d !== undefined);
    if (format !== 'raw')
      return (format === 'spki' ? formats.readPublicDer : formats.readPrivateDer)(data);
    return keyFromParts(type, [
      ...(namedCurve ? ['group', namedCurve] : []),
      'hexpub',
      decode(data, 'hex'),
    ]);
  } catch (error) {
    throw Object(error).code === 'ERR_NO_CRYPTO' ? error : dataError('Invalid keyData');
  }
}

/**
 * @param {string} format
 * @param {import('./support').KeyRecord} key
 */
function exportKey(format, { type, material }) {
  const isPrivate = type === 'private';
  if (format === 'jwk') return keyToJwk(material, isPrivate);
  if (format === 'raw' && material.type === 'RSA')
    throw notSupported('An RSA key has no raw format');
  if (KEY_TYPES[format] !== type)
    throw accessError(`Unable to export a ${type} key using ${format} format`);
  if (format === 'raw') return material.bytes(material.type === 'EC' ? 'encoded-pub-key' : 'pub');
  return formats.writeKey(
    material,
    isPrivate,
    false,
    isPrivate ? 'PrivateKeyInfo' : 'SubjectPublicKeyInfo',
  );
}

/**
 * @param {string} name
 * @param {Family} family
 * @returns {import('./support').Algorithm}
 */
function signing(name, family) {
  /** @type {(type: string, material: Key, chosen: Parameters) => import('./support').BareKey} */
  const describe = (type, material, chosen) => ({
    type,
    algorithm: { name, ...family.found?.(material), ...chosen },
    material,
  });
  /** @type {(use: typeof sign | typeof verify) => any} */
  const step =
    (use) =>
    /** @type {NonNullable<import('./support').Algorithm['verify']>} */
    (parameters, { algorithm, material }, data, signature) => {
      const scheme = family.scheme(parameters, algorithm);
      return quickJob(() =>
        use(material, scheme, scheme.digest ? hash(scheme.digest, data) : data, signature),
      );
    };
  return {
    name,
    usages: { private: ['sign'], public: ['verify'] },
    importKey(format, data, parameters) {
      const chosen = family.chosen(parameters);
      const key = readKey(family, format, data, chosen);
      if (key.type !== family.type) throw dataError('Invalid key type');
      if (chosen.namedCurve && curveOf(key) !== chosen.namedCurve)
        throw dataError('Named curve mismatch');
      return describe(
        KEY_TYPES[format] ?? (data.d === undefined ? 'public' : 'private'),
        key,
        chosen,
      );
    },
    exportKey,
    jwkNames: family.jwkNames,
    generateKey(parameters) {
      const [chosen, settings] = [family.chosen(parameters), family.settings(parameters)];
      if (family.type !== 'RSA') {
        return quickJob(() => describe('private', generateKey(family.type, settings), chosen));
      }
      return (done) =>
        generateKey('RSA', settings, (error, key) =>
          done(error, key && describe('private', key, chosen)),
        );
    },
    sign: step(sign),
    verify: step(verify),
  };
}

/**
 * @param {string} jwkPrefix
 * @param {(parameters: Parameters) => Settings} padding
 * @returns {Family}
 */
function rsa(jwkPrefix, padding) {
  return {
    type: 'RSA',
    chosen: (parameters) => ({ hash: hashOf(parameters) }),
    found: (key) => ({ modulusLength: key.bits, publicExponent: key.integer('e') }),
    settings: (parameters) => [
      'rsa_keygen_bits',
      requiredInteger(parameters, 'modulusLength'),
      'rsa_keygen_pubexp',
      BigInt(`0x0${decode(requiredBytes(parameters, 'publicExponent'), 'hex')}`),
    ],
    scheme: (parameters, algorithm) => ({
      digest: digestName(algorithm.hash),
      padding: padding(parameters),
    }),
    jwkNames: (algorithm) => [algorithm.hash.name.replace('SHA-', jwkPrefix)],
  };
}

/** @param {Parameters} parameters */
function namedCurveOf(parameters) {
  const curve = `${required(parameters, 'namedCurve')}`;
  if (curve.startsWith('P-') && CURVES.has(curve)) return curve;
  throw notSupported('Unrecognized namedCurve');
}

module.exports = [
  signing(
    'RSASSA-PKCS1-v1_5',
    rsa('RS', () => []),
  ),
  signing(
    'RSA-PSS',
    rsa('PS', (parameters) => [
      'rsa_padding_mode',
      'pss',
      'rsa_pss_saltlen',
      requiredInteger(parameters, 'saltLength'),
    ]),
  ),
  signing('ECDSA', {
    type: 'EC',
    chosen: (parameters) => ({ namedCurve: namedCurveOf(parameters) }),
    settings: (parameters) => ['ec_paramgen_curve', namedCurveOf(parameters)],
    scheme: (parameters) => ({ digest: digestName(hashOf(parameters)), asPair: true }),
    jwkNames: ({ namedCurve }) => [undefined, namedCurve.replace('P-', 'ES').replace('521', '512')],
  }),
  signing('Ed25519', {
    type: 'ED25519',
    chosen: () => ({}),
    settings: () => [],
    scheme: () => ({}),
    jwkNames: () => ['Ed25519', 'EdDSA'],
  }),
];
