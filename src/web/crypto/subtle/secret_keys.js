'use strict';
// What the algorithms with a secret key share.

const { dataError, notSupported, quickJob } = require('./support');
const { fromBase64Url, toBase64Url } = require('../jwk');
const { fillRandom } = require('../../../agent/agent_binding');

/**
 * A copy of the key's bytes.
 * @param {string} format
 * @param {any} data
 */
function readSecret(format, data) {
  if (format === 'raw') return new Uint8Array(data);
  if (format !== 'jwk') throw notSupported(`Unable to import a secret key using ${format} format`);
  if (data.kty !== 'oct' || typeof data.k !== 'string') throw dataError('Invalid keyData');
  return fromBase64Url(data.k);
}

/**
 * @param {string} format
 * @param {import('./support').KeyRecord} key
 */
function exportSecret(format, { material }) {
  if (format === 'raw') return material.slice();
  if (format === 'jwk') return { kty: 'oct', k: toBase64Url(material) };
  throw notSupported(`Unable to export a secret key using ${format} format`);
}

/** @param {Record<string, any>} algorithm with the key's `length` in bits */
function generateSecret(algorithm) {
  return quickJob(() => {
    const material = new Uint8Array(algorithm.length / 8);
    fillRandom(material);
    return { type: 'secret', algorithm, material };
  });
}

module.exports = { exportSecret, generateSecret, readSecret };
