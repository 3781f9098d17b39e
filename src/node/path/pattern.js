'use strict';
// Glob patterns, in Node's dialect: `!` and `#` begin no negation or comment, and `\` is a slash.

const { GLOBSTAR, Minimatch } = require('minimatch');

/**
 * @param {string} pattern
 * @param {import('minimatch').MinimatchOptions} [options]
 */
function compilePattern(pattern, options) {
  return new Minimatch(pattern, {
    nocomment: true,
    nonegate: true,
    optimizationLevel: 2,
    platform: 'linux',
    windowsPathsNoEscape: true,
    ...options,
  });
}

module.exports = { GLOBSTAR, compilePattern };
