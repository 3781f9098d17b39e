'use strict';
// TypeScript and JSX files in a page's folder. No tsconfig.json applies to them.

const { candidatesFor, needsTransform } = require('../../agent/typescript/file_names');
const { findResource } = require('./address_binding');

/** @param {string} url @param {string} text */
function codeOf(url, text) {
  if (!needsTransform(url)) return text;
  const { convert, withMap } = require('../../agent/typescript/transform');
  return withMap(convert(url, text, {}), text);
}

/**
 * As in TypeScript, a file is a module if it imports or exports.
 * @param {string} url @param {string} code
 */
function isModule(url, code) {
  return url.endsWith('.mts') || /(^|;)\s*(import\b(?!\s*\()|export\b)/m.test(code);
}

/**
 * The URL of the file that an import of such a file means.
 * @param {string} url @param {string} referrer
 */
function sourceUrlOf(url, referrer) {
  if (!needsTransform(referrer)) return url;
  const candidates = [url, `${url.replace(/\/$/, '')}/index`].flatMap((each) =>
    candidatesFor(each),
  );
  return candidates.find((each) => findResource(each) !== undefined) ?? url;
}

module.exports = { codeOf, isModule, sourceUrlOf };
