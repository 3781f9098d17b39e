'use strict';
// What a runner's config asks to have loaded before a test file, directly or by Node's options.

const { importDynamically } = require('../../../node/loader/esm');
const { isTypeScriptLoader } = require('../../../node/loader/start');
const { createRequire } = require('../../../node/modules/module');
const { urlOfPath } = require('../../../node/url/file_url_text');

/** These change Node's limits or its messages, or turn on what gyre always has. */
const WITHOUT_EFFECT =
  /^--(no-warnings|disable-warning|trace-|no-deprecation|enable-source-maps|max[-_]|stack[-_]size|experimental-(modules|json-modules|(strip|transform)-types))/;

/**
 * Does in this process what the options would do at the start of Node's.
 * @param {string[]} words
 * @param {string} folder
 */
async function applyNodeOptions(words, folder) {
  const importer = `${folder}/[preload]`;
  const waiting = words.flatMap((word) => word.split(/\s+/));
  for (let word; (word = waiting.shift());) {
    const [name, ...rest] = word.split('=');
    if (WITHOUT_EFFECT.test(name)) continue;
    if (/^--expose[-_]gc$/.test(name)) {
      Object.assign(globalThis, { gc: require('../../../node/process/process_binding').gc });
      continue;
    }
    if (name === '--experimental-vm-modules') {
      Object.assign(require('../../../node/modules/vm'), require('../../../node/vm/modules'));
      continue;
    }
    const loads = /^(-r|--require|--import|--(experimental-)?loader)$/.test(name);
    const value = rest.join('=') || (loads && waiting.shift()) || '';
    if (loads && isTypeScriptLoader(value)) continue;
    if (name === '-r' || name === '--require') createRequire(importer)(value);
    else if (name === '--import') await importDynamically(value, urlOfPath(importer));
    else throw new Error(`gyre test cannot give a test Node's option ${`${name} ${value}`.trim()}`);
  }
}

module.exports = { applyNodeOptions, isTypeScriptLoader };
