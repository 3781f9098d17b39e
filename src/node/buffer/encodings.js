'use strict';

/** @typedef {import('../../web/encoding/bytes_binding').Encoding} Encoding */

/** @type {Map<unknown, Encoding>} */
const canonical = new Map([
  [undefined, 'utf8'],
  [null, 'utf8'],
  ['', 'utf8'],
  ['utf8', 'utf8'],
  ['utf-8', 'utf8'],
  ['latin1', 'latin1'],
  ['binary', 'latin1'],
  ['ascii', 'ascii'],
  ['hex', 'hex'],
  ['base64', 'base64'],
  ['base64url', 'base64url'],
  ['utf16le', 'utf16le'],
  ['utf-16le', 'utf16le'],
  ['ucs2', 'utf16le'],
  ['ucs-2', 'utf16le'],
]);

/**
 * `undefined` if there is no such encoding.
 * @param {unknown} name
 */
function findEncoding(name) {
  return canonical.get(name) ?? canonical.get(String(name).toLowerCase() || 'none');
}

/** @param {unknown} name */
function encodingNamed(name) {
  const encoding = canonical.get(name) ?? findEncoding(name);
  if (encoding === undefined) throw require('../../agent/errors').unknownEncoding(name);
  return encoding;
}

module.exports = { encodingNamed, findEncoding };
