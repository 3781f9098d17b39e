'use strict';
// --test: finds test files, and runs each in a process of its own.

const { write } = require('../../agent/agent_binding');
const { spawnSync } = require('../child/blocking');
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

/** This process's options, without those that are about the whole run. */
function optionsForFiles() {
  const isOfRun = /^--test(-reporter(-destination)?|-concurrency)?(=|$)/;
  const takesValue = /^--test-(reporter(-destination)?|concurrency)$/;
  return forAnotherProgram(process.execArgv).filter(
    (word, index, words) => !isOfRun.test(word) && !takesValue.test(words[index - 1]),
  );
}

/** @param {string} file */
function passes(file) {
  write(1, `# ${file}\n`);
  const words = [...optionsForFiles(), '--', file];
  const { status, error } = spawnSync(process.execPath, words, { stdio: 'inherit' });
  if (error) throw error;
  return status === 0;
}

/** @param {string[]} files */
function runWithReporters(files) {
  const concurrency = Number(valuesOf('--test-concurrency').at(-1) ?? 0) || true;
  const events = require('./run').run({ files, concurrency });
  require('./reporters/attach').attachReporters(events);
  events.on(
    'test:summary',
    (/** @type {{success: boolean}} */ { success }) => success || (process.exitCode = 1),
  );
}

/** @param {string[]} patterns */
function runTestFiles(patterns) {
  const unmatched = patterns.find((pattern) => filesMatching(pattern).length === 0);
  if (unmatched !== undefined) {
    write(2, `Could not find '${unmatched}'\n`);
    process.exit(1);
  }
  const files = findTestFiles(patterns, '.');
  if (valuesOf('--test-reporter', '--test-reporter-destination').length > 0)
    return runWithReporters(files);
  const failed = files.filter((file) => !passes(file));
  write(1, `ℹ files ${files.length}\n${failed.map((file) => `✖ ${file}\n`).join('')}`);
  if (failed.length > 0) process.exitCode = 1;
}

module.exports = { USUAL_PATTERNS, filesMatching, findTestFiles, optionsForFiles, runTestFiles };
