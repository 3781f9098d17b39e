'use strict';
// Node's own options, where a test script or a runner's config gives them. src/options lists them.

const { isFile } = require('../../../node/loader/loader_binding');
const { isTypeScriptLoader, runWithOptions } = require('../../../node/loader/start');
const process = require('../../../node/modules/process');
const options = require('../../../node/process/options');
const { splitOptions, wordsOfOption } = require('../../../node/worker/worker_binding');
const { isNeedlessOption } = require('../../harness_binding');

/**
 * Adds an option to those of this process, which acts on it when it starts a program.
 * @param {string} name
 * @param {string} [value]
 * @returns {boolean} false if gyre lacks the option, and a test may need it
 */
function addNodeOption(name, value) {
  const word = name.replaceAll('_', '-') + (value === undefined ? '' : `=${value}`);
  if (/^--(experimental-)?loader$/.test(name)) return isTypeScriptLoader(value ?? '');
  const size = wordsOfOption(word);
  if (size === 0) return isNeedlessOption(word);
  if (size > 1) return false; // It lacks its value.
  if (!name.startsWith('--env-file')) options.add(word);
  else if (name === '--env-file' || isFile(String(value))) process.loadEnvFile(value);
  return true;
}

/**
 * Does in this process what the options would do at the start of Node's.
 * @param {string[]} words
 */
async function applyNodeOptions(words) {
  if (words.length === 0) return;
  const waiting = [...words];
  for (let word; (word = waiting.shift());) {
    const [name, ...rest] = word.split('=');
    if (rest.length === 0 && /^[^-]/.test(waiting[0] ?? '')) rest.push(String(waiting.shift()));
    if (addNodeOption(name, rest.length > 0 ? rest.join('=') : undefined)) continue;
    throw new Error(`gyre test cannot give a test Node's option ${name} ${rest.join('=')}`.trim());
  }
  if (options.has('--experimental-vm-modules')) {
    // The runner may have loaded `vm` already.
    Object.assign(require('../../../node/modules/vm'), require('../../../node/vm/modules'));
  }
  // The program that is started here only says that the preloads have run.
  await new Promise((resolve) => runWithOptions('[preload]', '', resolve));
}

/** @param {string} text options as NODE_OPTIONS has them, with spaces between */
function wordsIn(text) {
  const words = splitOptions(text);
  if (!words) throw new Error(`a quote is not closed in Node's options: ${text}`);
  return words;
}

module.exports = { addNodeOption, applyNodeOptions, isTypeScriptLoader, wordsIn };
