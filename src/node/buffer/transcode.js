'use strict';

const { codedError } = require('../../agent/errors');
const { Buffer } = require('./buffer');
const { findEncoding } = require('./encodings');
const { validateBytes } = require('./methods');
const { decode } = require('../../web/encoding/bytes_binding');

/** @type {Record<string, RegExp | null>} The characters that each encoding lacks. */
const LACKS = { ascii: /\P{ASCII}/gu, latin1: /[\u0100-\u{10ffff}]/gu, utf8: null, utf16le: null };

/**
 * @param {Uint8Array} source
 * @param {string} fromName
 * @param {string} toName
 */
function transcode(source, fromName, toName) {
  validateBytes(source, 'source');
  if (source.length === 0) return Buffer.alloc(0);
  const [from, to] = [findEncoding(fromName), findEncoding(toName)];
  if (!from || !to || !(from in LACKS && to in LACKS)) {
    const code = 'U_ILLEGAL_ARGUMENT_ERROR';
    const error = codedError(Error, code, `Unable to transcode Buffer [${code}]`);
    throw Object.assign(error, { errno: 1 });
  }
  const text = decode(source, from === 'ascii' ? 'latin1' : from);
  return Buffer.from(LACKS[to] ? text.replace(LACKS[to], '?') : text, to);
}

module.exports = { transcode };
