'use strict';

const { builtinIds } = require('../../agent/agent_binding');
const { invalidArgValue, missingFunctions } = require('../../agent/errors');
const { Module, newModule, place } = require('../loader/commonjs');
const { withLazy } = require('../util/lazy');
const { splitUrl } = require('../url/file_url_text');
const { builtinIdOf, makeRequire } = require('../loader/loader_binding');

const PUBLIC_PREFIX = 'node/modules/';

const builtinModules = builtinIds()
  .filter((id) => id.startsWith(PUBLIC_PREFIX))
  .map((id) => id.slice(PUBLIC_PREFIX.length))
  .map((name) => (builtinIdOf(name) ? name : `node:${name}`));

/** @param {unknown} name */
function isBuiltin(name) {
  return typeof name === 'string' && builtinIdOf(name) !== undefined;
}

/** @param {string | URL} file */
function createRequire(file) {
  const text = typeof file === 'string' ? file : file?.href;
  const path = text?.startsWith('file:') ? splitUrl(text).path : text;
  if (!path?.startsWith('/')) {
    const expected = 'must be a file URL object, file URL string, or absolute path string';
    throw invalidArgValue('filename', file, expected);
  }
  const filename = path.endsWith('/') ? `${path}noop.js` : path;
  return makeRequire(place(newModule(filename), filename));
}

const compileCacheStatus = { FAILED: 0, ENABLED: 1, ALREADY_ENABLED: 2, DISABLED: 3 };

module.exports = Object.assign(Module, {
  Module,
  builtinModules: Object.freeze(builtinModules),
  constants: { compileCacheStatus },
  createRequire,
  isBuiltin,
  runMain: (path = require('./process').argv[1]) => require('../loader/start').findAndRun(path),
  // There is no cache to enable, and these are Node's answers for that.
  enableCompileCache: () => ({ status: compileCacheStatus.DISABLED }),
  flushCompileCache() {},
  getCompileCacheDir: () => undefined,
  ...missingFunctions('module', ['register', 'registerHooks', 'stripTypeScriptTypes']),
});

const sourceMaps = () => require('../loader/source_maps');

withLazy(Module, {
  SourceMap: () => sourceMaps().SourceMap,
  findPackageJSON: () => require('../loader/find_package').findPackageJSON,
  syncBuiltinESMExports: () => require('../loader/formats').syncBuiltinExports,
  findSourceMap: () => sourceMaps().findSourceMap,
  getSourceMapsSupport: () => sourceMaps().getSourceMapsSupport,
  setSourceMapsSupport: () => sourceMaps().setSourceMapsSupport,
});
