'use strict';
// What is printed about the error that ends a program.

const { inspect } = require('../../agent/inspect/inspect');
const { isError } = require('../../agent/brands');
const { excerpt } = require('../../agent/error_excerpt');
const { describeEmission } = require('../events/unheard');

const PAGE_GLOBALS =
  'alert|document|history|localStorage|location|MutationObserver|requestAnimationFrame|' +
  'requestIdleCallback|self|window|XMLHttpRequest';

/** The first pattern that the report matches gives the hint. @type {[RegExp, string][]} */
const HINTS = [
  [
    new RegExp(`^ReferenceError: (${PAGE_GLOBALS}) is not defined`, 'm'),
    '$1 belongs to pages; run this with --host browser',
  ],
  [
    /^file:[^]*^ReferenceError: (require|module|exports|__filename|__dirname) is not defined/m,
    'this file is an ES module, which has no $1; name it .cjs to run it as CommonJS',
  ],
  [/^ReferenceError: (WebAssembly) is not defined/m, "gyre's engine has no $1"],
  [
    /^\/.*\n\s*(import|export)\b.*\n.*\n\nSyntaxError/,
    'if this file is an ES module, name it .mjs or set "type": "module" in its package.json',
  ],
];

/** @param {string} report */
function hintFor(report) {
  for (const [pattern, hint] of HINTS) {
    const match = pattern.exec(report);
    if (match) return `\nhint: ${hint.replace('$1', match[1])}\n`;
  }
  return '';
}

/** @param {unknown} error */
function show(error) {
  try {
    return typeof error === 'string' ? error : inspect(error) + describeEmission(error);
  } catch {
    return Object.prototype.toString.call(error); // Its getters or its inspection hook threw.
  }
}

/**
 * The text for standard error.
 * @param {unknown} error
 */
function describe(error) {
  const place = excerpt(error);
  const shown = show(error);
  const heading = place ? `${place}\n` : isError(error) ? '' : 'Uncaught ';
  // The vm module puts the line into the stack.
  const report = `${shown.startsWith(heading) ? '' : heading}${shown}\n`;
  return report + hintFor(report);
}

module.exports = { describe };
