'use strict';
// The programs that main.c does not start by itself.

const { resolve } = require('../modules/path');
const binding = require('./loader_binding');

const TYPESCRIPT_LOADER =
  /^(tsx|ts-node|esbuild-register|tsimp|@swc-node\/register|@esbuild-kit\/(cjs|esm)-loader)(\/|$)/;

/**
 * Whether the only work of this preload is to run TypeScript, which gyre does by itself.
 * @param {string} specifier
 */
function isTypeScriptLoader(specifier) {
  return TYPESCRIPT_LOADER.test(specifier);
}

/**
 * Through the `Module` class, which tries extensions and folders, and which a preload may patch.
 * @param {string} path a path; or, for a worker, a URL
 */
function findAndRun(path) {
  if (path.startsWith('data:')) require('./esm').runUrlAsMain(path);
  else if (path.startsWith('file:'))
    binding.runFile(require('../url/file_url_text').splitUrl(path).path);
  else require('./commonjs').Module._load(resolve(path), null, true);
}

/**
 * Acts on Node's own options, and then starts the program.
 * @param {string} path
 * @param {string | undefined} text
 * @param {((name: string, text: string, line: number, onlyAsScript: boolean) => unknown) | undefined} evaluate if the text is not a file's
 */
function runWithOptions(path, text, evaluate) {
  const options = require('../process/options');
  const process = require('../modules/process');
  if (options.has('--no-deprecation')) process.noDeprecation = true;
  if (options.has('--throw-deprecation')) process.throwDeprecation = true;
  if (options.has('--trace-deprecation')) process.traceDeprecation = true;
  for (const title of options.valuesOf('--title')) process.title = title;
  const megabytes = Number(options.valuesOf('--max-old-space-size', '--max_old_space_size').at(-1));
  if (megabytes > 0) require('../process/usage_binding').lowerHeapLimit(megabytes * 2 ** 20);
  require('../v8/flags').applyOptions();
  if (options.has('--enable-source-maps')) process.setSourceMapsEnabled(true);
  const keepsMainLink = options.has('--preserve-symlinks-main');
  if (keepsMainLink) require('./resolve_require').keepsLinks.ofMain = true;
  if (options.has('--preserve-symlinks')) require('./resolve_require').keepsLinks.ofModules = true;
  const runsTests = options.has('--test') && path === '[eval]';
  const prints = options.has('--print') && path === '[eval]';
  const required = options.valuesOf('-r', '--require').filter((name) => !isTypeScriptLoader(name));
  const imported = options.valuesOf('--import').filter((name) => !isTypeScriptLoader(name));
  for (const request of required) {
    require('../modules/module').createRequire(resolve('[preload]'))(request);
  }

  const start = () => {
    if (runsTests) {
      require('../test/command').runTestFiles(process.argv.slice(1));
    } else if (text === undefined && (keepsMainLink || required.length + imported.length > 0)) {
      require('../modules/module').runMain(path);
    } else if (!evaluate || text === undefined) {
      binding.runFile(path, text);
    } else if (options.has('--input-type=module')) {
      if (prints) {
        const message = '--print cannot be used with ESM input';
        throw require('../../agent/errors').codedError(Error, 'ERR_EVAL_ESM_CANNOT_PRINT', message);
      }
      require('./esm').runTextAsMain(path, text);
    } else {
      const result = evaluate(path, text, 0, prints || options.has('--input-type=commonjs'));
      if (prints) process.on('exit', () => require('../modules/console').log(result));
    }
  };
  // What --import names is for the test files, and not for a process that only starts them.
  if (imported.length === 0 || (runsTests && require('../test/files').isolatesFiles())) start();
  else require('./esm').runAfterImports(imported, start);
}

module.exports = { findAndRun, isTypeScriptLoader, runWithOptions };
