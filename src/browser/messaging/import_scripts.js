'use strict';

const { findResource, resolveUrl } = require('../browser_binding');
const { readScript, runScript } = require('./worker_scope_binding');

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
  return path === undefined ? undefined : readScript(path);
}

/** @type {(reason: string, name: string) => Error} */
function failure(reason, name) {
  const { DOMException } = require('../../web/dom_exception');
  return new DOMException(
    `Failed to execute 'importScripts' on 'WorkerGlobalScope': ${reason}`,
    name,
  );
}

/** @param {unknown[]} references */
function importScripts(...references) {
  const urls = references.map(String).map((reference) => {
    const url = resolveUrl(reference);
    if (url) return url;
    throw failure(`The URL '${reference}' is invalid.`, 'SyntaxError');
  });
  for (const url of urls) {
    const text = scriptText(url);
    if (text === undefined) throw failure(`The script at '${url}' failed to load.`, 'NetworkError');
    runScript(url, text);
  }
}

module.exports = { scriptText, importScripts };
