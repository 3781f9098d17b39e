'use strict';
// Decoding the encodings that are not Unicode's own. ICU has their tables.

const { decode } = require('./bytes_binding');

/** @typedef {(bytes: Uint8Array, isLast: boolean) => string | undefined} Decode */

const icu = () => require('../../intl/decoder_binding');

const SEVERAL_BYTES = /^(?:gb|big5|euc|iso-2022|shift)/;

/** Bytes 0x80 to 0x9F, where windows-1252 differs from Latin-1. It is too common to wait for ICU. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

/** Bytes from 0xA1. ICU has no table for this encoding. */
const ISO_8859_16 =
  'ĄąŁ€„Š§š©Ș«Ź\xadźŻ°±ČłŽ”¶·žčș»ŒœŸż' +
  'ÀÁÂĂÄĆÆÇÈÉÊËÌÍÎÏĐŃÒÓÔŐÖŚŰÙÚÛÜĘȚßàáâăäćæçèéêëìíîïđńòóôőöśűùúûüęțÿ';

/** @type {Record<string, Record<number, string>>} Where the Encoding standard differs from ICU. */
const CORRECTIONS = {
  'koi8-u': { 0xae: 'ў', 0xbe: 'Ў' },
  'windows-1253': { 0xaa: '\ufffd' },
  'windows-1255': { 0xca: '\u05ba' },
};

/**
 * The characters of the bytes from 0x80.
 * @param {string} encoding
 */
function upperHalfOf(encoding) {
  const bytes = Uint8Array.from({ length: 0x80 }, (_, index) => 0x80 + index);
  if (encoding === 'windows-1252') return WINDOWS_1252 + decode(bytes, 'latin1', 0x20, 0x80);
  if (encoding === 'iso-8859-16') return decode(bytes, 'latin1', 0, 0x21) + ISO_8859_16;
  if (encoding === 'x-user-defined')
    return String.fromCharCode(...Array.from(bytes, (byte) => 0xf700 + byte));
  const text = icu().decode(icu().openDecoder(encoding), bytes, true, false) ?? '';
  // ICU gives some unassigned bytes a character for private use. Only Apple's logo is a real one.
  const assigned = text.replace(/[\ue000-\uf8fe]/g, '\ufffd');
  return [...assigned].map((letter, i) => CORRECTIONS[encoding]?.[0x80 + i] ?? letter).join('');
}

/**
 * The decoder gives `undefined` for bytes that are not valid, if that is fatal.
 * @param {string} encoding
 * @param {boolean} isFatal
 * @returns {Decode}
 */
function legacyDecoder(encoding, isFatal) {
  if (SEVERAL_BYTES.test(encoding)) {
    // The standard decodes GBK as its superset.
    const converter = icu().openDecoder(encoding === 'gbk' ? 'gb18030' : encoding);
    return (bytes, isLast) => icu().decode(converter, bytes, isLast, isFatal);
  }
  const upperHalf = upperHalfOf(encoding);
  return (bytes) => {
    const latin1 = decode(bytes, 'latin1');
    const text = latin1.replace(/[\x80-\xff]/g, (byte) => upperHalf[byte.charCodeAt(0) - 0x80]);
    return isFatal && text.includes('\ufffd') ? undefined : text;
  };
}

module.exports = { legacyDecoder };
