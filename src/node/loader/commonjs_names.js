'use strict';
// The names that can be imported from a CommonJS module, found without running it.

const lexer = require('cjs-module-lexer');
const { needsTransform } = require('../../agent/typescript/file_names');
const { Module, newModule, place } = require('./commonjs');
const { builtinIdOf, readSource } = require('./loader_binding');

/** @param {string} text */
function lex(text) {
  try {
    return lexer.parse(text);
  } catch {
    return { exports: [], reexports: [] }; // Running it will report the fault.
  }
}

/**
 * @param {string} request
 * @param {string} filename
 */
function findReexported(request, filename) {
  try {
    const found = Module._resolveFilename(request, place(newModule(filename), filename));
    return builtinIdOf(found) || /\.(json|node)$/.test(found) ? undefined : found;
  } catch {
    return undefined; // The `require` may never run.
  }
}

/** @param {string} file */
function codeOf(file) {
  const text = readSource(file);
  return needsTransform(file) ? require('./typescript').prepare(file, text).code : text;
}

/**
 * @param {string} filename
 * @param {string} text
 */
function exportedNames(filename, text) {
  /** @type {Set<string>} */
  const names = new Set();
  const files = new Set([filename]);
  for (const file of files) {
    const { exports, reexports } = lex(file === filename ? text : codeOf(file));
    for (const name of exports) if (file === filename || name !== 'default') names.add(name);
    for (const request of reexports) files.add(findReexported(request, file) ?? file);
  }
  return names;
}

module.exports = { exportedNames };
