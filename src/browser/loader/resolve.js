'use strict';
// References, against the URL of the page or of the worker's script.

const { currentUrl } = require('./address_binding');

/** @param {string} reference @returns {URL} */
const parseUrl = (reference) => new (require('../../web/url/url').URL)(reference, currentUrl());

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
