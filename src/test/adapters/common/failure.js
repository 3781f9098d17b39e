'use strict';

/**
 * An error for a failure that a runner has only described.
 * @param {string} message
 * @param {string} [stack] in which each frame has a line that begins with "at"
 */
function describedFailure(message, stack = '') {
  const frames = stack.split('\n').filter((line) => /^\s*at /.test(line));
  return Object.assign(new Error(message), { stack: [`Error: ${message}`, ...frames].join('\n') });
}

module.exports = { describedFailure };
