'use strict';
// What every rewrite of a user's source shares. A rewrite keeps line numbers, and marks its changes
// so that Function.prototype.toString can undo them (see repairs/to_string.c).

const acorn = require('acorn');

/** @typedef {'script' | 'module' | 'commonjs'} SourceKind */

const SPACE = /(?:\s|\/\/.*|\/\*[^]*?\*\/)*/y;

// Left to itself, acorn takes quadratic time in two places.
const Parser = acorn.Parser.extend(
  (/** @type {any} */ Base) =>
    /** @type {any} */ (
      class extends Base {
        // It searches a scope for each name that is declared. The engine finds the clashes anyway.
        declareName() {}
        checkLocalExport() {}

        /**
         * At each function it tries an anchored pattern, for which QuickJS would search the rest.
         * @param {number} start
         */
        strictDirective(start) {
          SPACE.lastIndex = start;
          SPACE.test(this.input);
          const first = this.input[SPACE.lastIndex];
          return (first === "'" || first === '"') && super.strictDirective(start);
        }
      }
    ),
);

/**
 * The syntax tree; `undefined` for a syntax error, which the engine will report.
 * @param {string} text
 * @param {SourceKind} kind
 * @param {Partial<import('acorn').Options>} [options]
 */
function parse(text, kind, options) {
  try {
    return Parser.parse(text, { ecmaVersion: 'latest', sourceType: kind, ...options });
  } catch {
    return undefined;
  }
}

/**
 * Code to add. It holds no line break.
 * @param {string} code
 */
function inserted(code) {
  return `\t/*\x01*/${code}/*\x02*/`;
}

/**
 * What stands in for code that is taken out: tokens, with no comment among them.
 * @param {string} code
 */
function removed(code) {
  return `\t/*\x03${code}\x04*/`;
}

/**
 * Puts `code` in place of the text from `at` to `end`, or before `at` if there is no `end`.
 * @typedef {{ at: number, end?: number, code: string }} Edit
 */

/**
 * The nodes that hold any of the positions, each with the start of the labels before it.
 * @param {any} tree
 * @param {number[]} positions
 */
function nodesAround(tree, positions) {
  const found = [{ node: tree, start: tree.start, near: positions }];
  for (const { node, start, near } of found) {
    for (const child of Object.values(node).flat()) {
      const inside = child?.type ? near.filter((at) => child.start <= at && at < child.end) : [];
      if (inside.length === 0) continue;
      const childStart = node.type === 'LabeledStatement' ? start : child.start;
      found.push({ node: child, start: childStart, near: inside });
    }
  }
  return found;
}

/**
 * Applies the edits that `visit` gives for the nodes around each match of `hint`. Of two edits at
 * one position, that of the node which starts first comes first.
 * @param {string} text
 * @param {SourceKind} kind
 * @param {RegExp} hint
 * @param {(node: any, labelsStart: number) => Edit[]} visit
 */
function rewriteAround(text, kind, hint, visit) {
  const positions = Array.from(text.matchAll(hint), ({ index }) => index);
  const tree = positions.length > 0 && parse(text, kind, { preserveParens: true });
  if (!tree) return text;
  const edits = nodesAround(tree, positions)
    .sort((a, b) => a.start - b.start)
    .flatMap(({ node, start }) => visit(node, start))
    .sort((a, b) => a.at - b.at);
  let result = '';
  let copied = 0;
  for (const { at, end = at, code } of edits) {
    result += text.slice(copied, at) + code;
    copied = end;
  }
  return result + text.slice(copied);
}

module.exports = { inserted, parse, removed, rewriteAround };
