'use strict';
// file: URLs as plain strings. The URL class takes longer to load than most programs do to run.

const { codedError } = require('../../agent/errors');

/** @param {string} path absolute */
function urlOfPath(path) {
  const escaped = encodeURI(path.toWellFormed()).replace(/[#?]/g, encodeURIComponent);
  return `file://${escaped.replaceAll('~', '%7E')}`;
}

/**
 * Splits a file: URL, or a relative one, into its decoded path and its query and fragment.
 * @param {string} url
 */
function splitUrl(url) {
  const [, encoded, suffix] = /** @type {string[]} */ (
    /^(?:file:(?:\/\/(?:localhost)?)?)?([^?#]*)(.*)$/is.exec(url)
  );
  if (/%2f|%5c/i.test(encoded)) {
    const message = `Invalid module "${url}": it must not include encoded "/" or "\\" characters`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  return { path: decodeURIComponent(encoded), suffix };
}

module.exports = { splitUrl, urlOfPath };
