'use strict';
// References, against the base URL of the page, or the URL of the worker's script.

const { baseUrl } = require('./address_binding');

/** @param {string} reference @returns {URL} */
const parseUrl = (reference, base = baseUrl()) =>
  new (require('../../web/url/url').URL)(reference, base);

/** `undefined` if it is not valid. @param {unknown} reference */
function resolveUrl(reference) {
  const text = `${reference}`;
  try {
    return parseUrl(text).href;
  } catch {
    return undefined;
  }
}

module.exports = { parseUrl, resolveUrl };
