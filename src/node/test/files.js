'use strict';
// Finds test files, and the options that their processes get.

const { validateInteger, validateObject } = require('../../agent/validate');
const { resolve } = require('../modules/path');
const process = require('../modules/process');
const { forAnotherProgram, valuesOf } = require('../process/options');

/** @type {any} */
const fs = require('../modules/fs');

const USUAL_PATTERNS = ['test', 'test/**/*', 'test-*', '*[._-]test'].map(
  (name) => `**/${name}.{js,cjs,mjs,ts,cts,mts}`,
);

/**
 * @param {string} pattern or a file's name, whatever characters it has
 * @param {string} cwd
 * @returns {string[]}
 */
function filesMatchingIn(pattern, cwd) {
  /** @param {string} path */
  const isFile = (path) => fs.statSync(resolve(cwd, path), { throwIfNoEntry: false })?.isFile();
  if (isFile(pattern)) return [pattern];
  const exclude = (/** @type {string} */ path) => /(^|\/)node_modules$/.test(path);
  return fs.globSync(pattern, { cwd, exclude }).filter(isFile);
}

/** @param {string} pattern */
const filesMatching = (pattern) => filesMatchingIn(pattern, '.');

/** @type {(patterns: string[], cwd: string) => string[]} */
function findTestFiles(patterns, cwd) {
  const found = (patterns.length > 0 ? patterns : USUAL_PATTERNS).flatMap((pattern) =>
    filesMatchingIn(pattern, cwd),
  );
  return [...new Set(found)].sort();
}

/**
 * @param {string[]} files
 * @param {{ index: number, total: number } | undefined} shard
 */
function shardOf(files, shard) {
  if (shard === undefined) return files;
  validateObject(shard, 'options.shard');
  validateInteger(shard.total, 'options.shard.total', 1);
  validateInteger(shard.index, 'options.shard.index', 1, shard.total);
  return files.filter((_, index) => index % shard.total === shard.index - 1);
}

function isolatesFiles() {
  return valuesOf('--test-isolation', '--experimental-test-isolation').at(-1) !== 'none';
}

/** This process's options, without those that are about the whole run. */
function optionsForFiles() {
  const ofRun =
    /^--(experimental-)?test-(reporter(-destination)?|concurrency|global-setup|isolation|shard)(=|$)/;
  const takesValue = (word = '') => ofRun.test(word) && !word.includes('=');
  return forAnotherProgram(process.execArgv).filter(
    (word, index, words) => word !== '--test' && !ofRun.test(word) && !takesValue(words[index - 1]),
  );
}

module.exports = {
  USUAL_PATTERNS,
  filesMatching,
  findTestFiles,
  isolatesFiles,
  optionsForFiles,
  shardOf,
};
