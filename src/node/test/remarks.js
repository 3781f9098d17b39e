'use strict';
// What follows the name of a test that is skipped, is to do, or is expected to fail.

const WORDS = { skip: 'SKIP', todo: 'TODO', expectFailure: 'EXPECTED FAILURE' };

/**
 * @param {any} result the data of a 'test:pass' or a 'test:fail'
 * @returns {{ word: string, reason: string } | undefined}
 */
function markOf(result) {
  const found = Object.entries(WORDS).find(([name]) => result[name] !== undefined);
  const reason = found && result[found[0]];
  return found && { word: found[1], reason: typeof reason === 'string' ? reason : '' };
}

/** @param {any} result */
function remarkOn(result) {
  const mark = markOf(result);
  return mark ? ` # ${mark.reason || mark.word}` : '';
}

module.exports = { markOf, remarkOn };
