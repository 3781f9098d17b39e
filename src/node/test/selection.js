'use strict';
// Which tests are left out, by `only` or by name. They neither run nor show in the report.

const { valuesOf } = require('../process/options');
const { watching } = require('./watching');

/** @import { Test } from './runner' */

/** @param {string} option whose values are `pattern` or `/pattern/flags` */
function patternsOf(option) {
  return valuesOf(option).map((text) => {
    const [, source = text, flags] = /^\/(.*)\/([a-z]*)$/.exec(text) ?? [];
    return new RegExp(source, flags);
  });
}

const wanted = patternsOf('--test-name-pattern');
const unwanted = patternsOf('--test-skip-pattern');

/**
 * @param {Test} test
 * @param {RegExp[]} patterns
 * @returns {boolean}
 */
function matches(test, patterns) {
  const names = [test.name, test.path.join(' ')];
  if (patterns.some((pattern) => names.some((name) => name.search(pattern) >= 0))) return true;
  return Boolean(test.parent?.parent && matches(test.parent, patterns));
}

/** @type {(test: Test) => boolean} */
function isChosenByName(test) {
  const isChosen = (wanted.length === 0 || matches(test, wanted)) && !matches(test, unwanted);
  return isChosen || test.children.some(isChosenByName);
}

/** @type {(test: Test) => boolean} */
function hasOnly(test) {
  return Boolean(test.declared.only) || test.children.some(hasOnly);
}

/** @param {Test} test one that has not begun */
function isLeftOut(test) {
  if (!isChosenByName(test) || watching.watcher?.isWanted(test) === false) return true;
  return !hasOnly(test) && (test.declared.only === false || Boolean(test.parent?.runsOnlyMarked));
}

/** @param {Test} test one that has just been declared with `only` */
function noteOnly(test) {
  for (let above = test.parent; above; above = above.parent) {
    above.runsOnlyMarked = true;
    if (above.state !== 'waiting') return;
  }
}

module.exports = { isLeftOut, noteOnly };
