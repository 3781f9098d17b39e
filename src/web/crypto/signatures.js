'use strict';

const binding = require('./signature_binding');

/**
 * @typedef {import('./key_binding').Key} Key
 * @typedef {object} Scheme
 * @property {string} [digest] If there is one, the input is that digest of the message.
 * @property {import('./key_binding').Settings} [padding] for RSA
 * @property {boolean} [asPair] for ECDSA: two numbers of one size, in place of DER
 */

/** @param {Scheme} scheme */
const settingsOf = ({ digest, padding = [] }) =>
  digest ? ['digest', digest, ...padding] : undefined;

/** @param {Key} key */
const pairSize = (key) => 2 * Math.ceil(key.bits / 8);

/**
 * @param {Key} key
 * @param {Scheme} scheme
 * @param {Uint8Array} input
 */
function sign(key, scheme, input) {
  const signature = binding.sign(key, settingsOf(scheme), input);
  if (!scheme.asPair) return signature;
  const pair = new Uint8Array(pairSize(key));
  binding.derToPair(signature, pair);
  return pair;
}

/**
 * @param {Key} key
 * @param {Scheme} scheme
 * @param {Uint8Array} input
 * @param {Uint8Array} signature
 */
function verify(key, scheme, input, signature) {
  if (scheme.asPair && signature.length !== pairSize(key)) return false;
  const der = scheme.asPair ? binding.pairToDer(signature) : signature;
  return binding.verify(key, settingsOf(scheme), input, der);
}

module.exports = { sign, verify };
