'use strict';
// The engine's error for a missing export does not say which import asked for it.

const { sourceAt } = require('./source_binding');

/** @import { Module } from './modules_binding' */

const LAST_LINE = 2 ** 31 - 1;

/** @param {string} text */
function escape(text) {
  return Reflect.get(RegExp, 'escape')(text);
}

/**
 * Where an import of `name` from `specifier` stands; -1 if nowhere.
 * @param {string} text
 * @param {string} specifier
 * @param {string} name
 */
function findImport(text, specifier, name) {
  const from = escape(specifier);
  const imported = name === 'default' ? '(?<=import\\s+)[^\\s{*]' : escape(name);
  return text.search(new RegExp(`(?<![\\w$])${imported}[^;'"]*\\bfrom\\s*['"]${from}['"]`));
}

/**
 * The error that V8 would give; any other error as it is.
 * @param {any} error
 * @param {Iterable<Module>} graph
 * @param {{ urlOf(module: Module): string }} map
 */
function explainLinkError(error, graph, map) {
  const [, name, exporter] =
    /^Could not find export '(.*?)' in module '([^']*)/.exec(error?.message) ?? [];
  for (const module of name === undefined ? [] : graph) {
    const url = map.urlOf(module);
    const source = sourceAt(url, LAST_LINE);
    for (const [index, dependency] of (module.dependencies ?? []).entries()) {
      const { specifier } = module.requests[index];
      if (!source || !map.urlOf(dependency).startsWith(exporter)) continue;
      const at = findImport(source.text, specifier, name);
      if (at < 0) continue;
      const lines = source.text.slice(0, at).split('\n');
      const place = `${source.lineOffset + lines.length}:${lines[lines.length - 1].length + 1}`;
      const explained = new SyntaxError(
        `The requested module '${specifier}' does not provide an export named '${name}'`,
      );
      explained.stack = `${explained}\n    at ${url}:${place}`;
      return explained;
    }
  }
  return error;
}

module.exports = { explainLinkError };
