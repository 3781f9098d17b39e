'use strict';
// The programs that main.c does not start itself.

const { resolve } = require('../modules/path');
const { isFile, readSource, realPath } = require('./loader_binding');
const { declaredFormat } = require('./packages');

/**
 * @param {string} path a path; or, for a worker, a URL
 * @param {string} [text] stands in for the file's
 */
function runFile(path, text) {
  if (text === undefined && /^(data|file):/.test(path)) {
    if (path.startsWith('data:')) require('./esm').runUrlAsMain(path);
    else runFile(require('../url/file_url_text').splitUrl(path).path);
    return;
  }
  const filename = realPath(resolve(path));
  const format = declaredFormat(filename);
  if (format === 'module' && (text !== undefined || isFile(filename))) {
    require('./esm').runTextAsMain(filename, text ?? readSource(filename));
    return;
  }
  const { Module, becomeMain, newModule, place } = require('./commonjs');
  if (text === undefined) {
    Module._load(filename, null, true);
    return;
  }
  const main = place(newModule(filename, null), filename);
  becomeMain(main);
  main._compile(text, filename, format);
  main.loaded = true;
}

/**
 * Text that did not compile as a script may be a module.
 * @param {string} name
 * @param {string} text
 */
function runEval(name, text) {
  let scriptError;
  try {
    require('../../engine/modules/source_binding').checkScript(name, text);
  } catch (error) {
    scriptError = error;
  }
  require('./esm').runTextAsMain(resolve(name), text, scriptError);
}

/**
 * Acts on Node's own options, and then starts the program.
 * @param {string} path
 * @param {string | undefined} text
 * @param {((name: string, text: string) => unknown) | undefined} evaluate if the text is not a file's
 */
function runWithOptions(path, text, evaluate) {
  const options = require('../process/options');
  const process = require('../modules/process');
  if (options.has('--no-deprecation')) process.noDeprecation = true;
  if (options.has('--throw-deprecation')) process.throwDeprecation = true;
  if (options.has('--expose-gc')) {
    Object.assign(globalThis, { gc: require('../process/process_binding').gc });
  }
  for (const request of options.valuesOf('-r', '--require')) {
    require('../modules/module').createRequire(resolve('[preload]'))(request);
  }

  if (!evaluate || text === undefined) {
    runFile(path, text);
  } else if (options.has('--input-type=module')) {
    require('./esm').runTextAsMain(resolve(path), text);
  } else {
    const result = evaluate(path, text);
    if (!options.has('--print') || path !== '[eval]') return;
    process.on('exit', () => require('../modules/console').log(result));
  }
}

module.exports = { runEval, runFile, runWithOptions };
