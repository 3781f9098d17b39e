'use strict';
// --test: finds test files, and runs each in a process of its own.

const { write } = require('../../agent/agent_binding');
const { spawnSync } = require('../child/blocking');
const process = require('../modules/process');

/** @type {any} */
const fs = require('../modules/fs');

const USUAL_PATTERNS = ['test', 'test/**/*', 'test-*', '*[._-]test'].map(
  (name) => `**/${name}.{js,cjs,mjs,ts,cts,mts}`,
);

/** @param {string} path */
const isFile = (path) => fs.statSync(path, { throwIfNoEntry: false })?.isFile();

/**
 * @param {string} pattern or a file's name, whatever characters it has
 * @returns {string[]}
 */
function filesMatching(pattern) {
  if (isFile(pattern)) return [pattern];
  const exclude = (/** @type {string} */ path) => /(^|\/)node_modules$/.test(path);
  return fs.globSync(pattern, { exclude }).filter(isFile);
}

/** @param {string} file */
function passes(file) {
  write(1, `# ${file}\n`);
  const options = process.execArgv.filter((/** @type {string} */ word) => word !== '--test');
  const words = [...options, '--', file];
  const { status, error } = spawnSync(process.execPath, words, { stdio: 'inherit' });
  if (error) throw error;
  return status === 0;
}

/** @param {string[]} patterns */
function runTestFiles(patterns) {
  const found = (patterns.length > 0 ? patterns : USUAL_PATTERNS).map(filesMatching);
  const unmatched = patterns.find((_, index) => found[index].length === 0);
  if (unmatched !== undefined) {
    write(2, `Could not find '${unmatched}'\n`);
    process.exit(1);
  }
  const files = [...new Set(found.flat())].sort();
  const failed = files.filter((file) => !passes(file));
  write(1, `ℹ files ${files.length}\n${failed.map((file) => `✖ ${file}\n`).join('')}`);
  if (failed.length > 0) process.exitCode = 1;
}

module.exports = { USUAL_PATTERNS, filesMatching, runTestFiles };
