'use strict';

const { findResource, readScript } = require('./address_binding');
const { codeOf } = require('./typescript');

/** @param {string} url */
function inlineText(url) {
  const contents = require('../../web/fetch/inline_urls').contentsOf(url);
  return contents && require('../../web/fetch/support').utf8TextOf(contents.bytes);
}

/**
 * `undefined` if there is no such script.
 * @param {string} url
 */
function scriptText(url) {
  if (/^(data|blob):/.test(url)) return inlineText(url);
  const path = findResource(url);
  if (path !== undefined) return codeOf(url, readScript(path));
  const served = require('../loop/blocking_request').servedBytes(url);
  return served && require('../../web/fetch/support').utf8TextOf(served);
}

module.exports = { scriptText };
