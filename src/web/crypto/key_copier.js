'use strict';
// Clones a CryptoKey. A `Key` belongs to its thread, so it goes as DER.

const { createCryptoKey, recordOf } = require('./crypto_key');

/**
 * @param {string} type
 * @param {any} material
 * @returns {ArrayBuffer}
 */
function packMaterial(type, material) {
  if (type === 'secret') return new Uint8Array(material).buffer;
  const isPrivate = type === 'private';
  const structure = isPrivate ? 'PrivateKeyInfo' : 'SubjectPublicKeyInfo';
  return require('./key_format_binding').writeKey(material, isPrivate, false, structure).buffer;
}

/** @type {(type: string, packed: ArrayBuffer) => any} */
function unpackMaterial(type, packed) {
  const bytes = new Uint8Array(packed);
  if (type === 'secret') return bytes;
  const { readPrivateDer, readPublicDer } = require('./key_format_binding');
  return type === 'private' ? readPrivateDer(bytes) : readPublicDer(bytes);
}

/** @param {object} key */
function copy(key) {
  const { material, ...record } = /** @type {import('./crypto_key').KeyRecord} */ (recordOf(key));
  const text = JSON.stringify(record, (name, value) =>
    name === 'publicExponent' ? [...value] : value,
  );
  return [text, packMaterial(record.type, material)];
}

/** @param {any[]} parts */
function revive([text, packed]) {
  const record = JSON.parse(text, (name, value) =>
    name === 'publicExponent' ? new Uint8Array(value) : value,
  );
  return createCryptoKey({ ...record, material: unpackMaterial(record.type, packed) });
}

module.exports = { copy, packMaterial, revive, unpackMaterial };
