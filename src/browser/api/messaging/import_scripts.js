'use strict';

const { runScript } = require('../../../engine/modules/source_binding');
const { resolveUrl } = require('../../loader/resolve');
const { scriptText } = require('../../loader/script_text');

/** @type {(reason: string, name: string) => Error} */
function failure(reason, name) {
  const { DOMException } = require('../../../web/dom_exception');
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

module.exports = { importScripts };
