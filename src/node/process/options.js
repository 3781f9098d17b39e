'use strict';
// Node's own options: those of NODE_OPTIONS, and then those of the command line or, in a worker,
// its `execArgv`.

const { inherited } = require('../worker/inherited');

const mainWords = require('./process_binding').nodeOptions();

/** A `--` ends those of NODE_OPTIONS. */
const environmentWords = mainWords.slice(0, mainWords.indexOf('--') + 1);
/** The options of NODE_OPTIONS, and V8's own, hold in every thread. */
const sharedWords = mainWords.filter(
  (word, index) =>
    index < environmentWords.length || /^--expose[-_]gc$|^--disallow-code/.test(word),
);
const words = inherited ? [...sharedWords, ...inherited.execArgv] : mainWords;

/** @param {string} word one that the project's test script gives */
function add(word) {
  words.push(word);
}

/** @param {string} option */
function has(option) {
  return words.includes(option);
}

/**
 * The values of every `NAME=VALUE` or `NAME VALUE`, in order.
 * @param {string[]} names
 */
function valuesOf(...names) {
  return words.flatMap((word, index) => {
    if (names.includes(word)) return words.slice(index + 1, index + 2);
    return names.includes(word.split('=')[0]) ? [word.slice(word.indexOf('=') + 1)] : [];
  });
}

/**
 * Without `-e` or `-p`, and its text.
 * @param {string[]} execArgv
 */
function withoutText(execArgv) {
  const at = execArgv.findIndex((word) => word === '-e' || word === '-p');
  return at < 0 ? execArgv : execArgv.toSpliced(at, 2);
}

/**
 * Also without the options that are about that text.
 * @param {string[]} execArgv
 */
function forAnotherProgram(execArgv) {
  return withoutText(execArgv).filter((word) => !word.startsWith('--input-type'));
}

/** Whether to warn also of what Node has not yet deprecated by default. */
function warnsOfPending() {
  const process = require('../modules/process');
  return has('--pending-deprecation') || process.env.NODE_PENDING_DEPRECATION === '1';
}

module.exports = {
  add,
  forAnotherProgram,
  has,
  hasAnyForEveryThread: sharedWords.length > 0,
  valuesOf,
  warnsOfPending,
  withoutText,
};
