'use strict';
// Subresource Integrity: a response's body against the hashes that its request lists.

const { decode } = require('../encoding/bytes_binding');

const STRONGEST_FIRST = ['sha512', 'sha384', 'sha256'];

/**
 * Only the strongest algorithm that is listed counts. With none that is known, anything matches.
 * @param {Uint8Array} bytes
 * @param {string} metadata
 */
function matchesIntegrity(bytes, metadata) {
  const listed = [...metadata.matchAll(/(?:^|\s)(sha\d+)-([^\s?=]*)/gi)];
  for (const algorithm of STRONGEST_FIRST) {
    const hashes = listed.filter(([, name]) => name.toLowerCase() === algorithm);
    if (hashes.length === 0) continue;
    const actual = decode(require('../crypto/digests').hash(algorithm, bytes), 'base64url');
    return hashes.some(([, , hash]) => hash.replaceAll('+', '-').replaceAll('/', '_') === actual);
  }
  return true;
}

module.exports = { matchesIntegrity };
