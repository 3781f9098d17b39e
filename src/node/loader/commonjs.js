'use strict';
// The class of CommonJS modules. Packages replace its underscored members to change how modules
// load, so each step goes through them.

const { requireAccess } = require('../../agent/agent_binding');
const { invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const { needsTransform } = require('../../agent/typescript/file_names');
const { validateString } = require('../../agent/validate');
const { basename, dirname, extname, resolve } = require('../modules/path');
const process = require('../modules/process');
const { requirePublicBuiltin } = require('./builtins');
const binding = require('./loader_binding');
const { findInOwnPackage, findPath, isRelative, notFound } = require('./resolve_require');

/** @import { CommonJsModule } from './loader_binding' */
/** @typedef {CommonJsModule | null | undefined} Parent */

/**
 * Not a class, because packages call it without `new`.
 * @this {any}
 * @param {string} [id]
 * @param {Parent} [parent]
 */
function Module(id = '', parent) {
  binding.initModule(this, id);
  Object.defineProperty(this, 'parent', { value: parent, writable: true, configurable: true });
  addChild(parent, /** @type {any} */ (this));
}

/**
 * @param {string} id
 * @param {Parent} [parent]
 * @returns {CommonJsModule}
 */
function newModule(id, parent) {
  return /** @type {any} */ (Reflect.construct(Module, [id, parent]));
}

/**
 * @param {Parent} parent
 * @param {CommonJsModule} child
 */
function addChild(parent, child) {
  if (parent?.children && !parent.children.includes(child)) parent.children.push(child);
}

Module._cache = binding.adoptEarlyModules(Module.prototype);
/** @type {Record<string, string | undefined>} */
Module._pathCache = Object.create(null);
/** @type {string[]} */
Module.globalPaths = [];
const WRAPPER = ['(function (exports, require, module, __filename, __dirname) { ', '\n});'];
Module.wrapper = [...WRAPPER];

/** @param {string} text */
const wrap = (text) => Module.wrapper[0] + text + Module.wrapper[1];
Module.wrap = wrap;

/** Set once a module has been required while it was loading. @type {typeof import('./cycles')} */
let cycles;

Module._initPaths = () => {
  const { NODE_PATH = '', HOME } = process.env;
  const homes = HOME ? [resolve(HOME, '.node_modules'), resolve(HOME, '.node_libraries')] : [];
  Module.globalPaths = [...NODE_PATH.split(':').filter(Boolean), ...homes];
};

/** @param {string} folder */
Module._nodeModulePaths = (folder) => binding.nodeModulesPaths(resolve(folder));

/**
 * @param {string} request
 * @param {Parent} parent
 */
Module._resolveLookupPaths = (request, parent) => {
  if (binding.builtinIdOf(request)) return null;
  if (isRelative(request)) return [parent?.filename ? dirname(parent.filename) : '.'];
  return [...(parent?.paths ?? []), ...Module.globalPaths];
};

/**
 * @param {string} request
 * @param {string[] | null} paths
 * @param {boolean} [isMain]
 */
Module._findPath = (request, paths, isMain) => {
  const bases = (paths ?? []).map((base) => (base.startsWith('/') ? base : resolve(base)));
  const key = `${isMain ? '\0' : ''}${request}\0${bases.join('\0')}`;
  Module._pathCache[key] ??= findPath(
    request,
    bases,
    Object.keys(Module._extensions),
    'require',
    isMain,
  );
  return Module._pathCache[key] ?? false;
};

/**
 * @param {string} request
 * @param {unknown} paths the option of require.resolve
 */
function lookupPathsAmong(request, paths) {
  if (!Array.isArray(paths)) throw invalidArgValue('options.paths', paths);
  if (paths.some((path) => typeof path !== 'string'))
    throw invalidArgType('paths', 'array of strings', paths);
  if (isRelative(request)) return paths;
  return [...paths.flatMap((path) => Module._nodeModulePaths(path)), ...Module.globalPaths];
}

/**
 * @param {string} request
 * @param {Parent} parent
 */
function notFoundFrom(request, parent) {
  const requireStack = [];
  for (let module = parent; module; module = module.parent) {
    requireStack.push(module.filename ?? module.id);
  }
  const advice = requireStack.length > 0 ? `\nRequire stack:\n- ${requireStack.join('\n- ')}` : '';
  return Object.assign(notFound(request, advice), { requireStack });
}

/**
 * @param {string} request
 * @param {Parent} [parent]
 * @param {boolean} [isMain]
 * @param {{ paths?: unknown }} [options]
 * @returns {string}
 */
Module._resolveFilename = (request, parent, isMain, options) => {
  if (binding.builtinIdOf(request)) return request;
  if (!isMain) requireAccess('files', 'require');
  const importer = parent?.filename;
  const source =
    importer && needsTransform(importer) && options?.paths === undefined
      ? require('./resolve_typescript').resolveAsTypeScript(request, importer)
      : undefined;
  const own = source ?? (importer ? findInOwnPackage(request, importer) : undefined);
  if (own?.startsWith('/') || (own && binding.builtinIdOf(own))) return own;

  const wanted = own ?? request;
  const paths =
    options?.paths === undefined
      ? Module._resolveLookupPaths(wanted, parent)
      : lookupPathsAmong(wanted, options.paths);
  const filename = Module._findPath(wanted, paths, isMain);
  if (filename) return filename;
  throw notFoundFrom(request, parent);
};

/**
 * @param {string} request
 * @param {Parent} [parent]
 * @param {boolean} [isMain]
 */
Module._load = (request, parent, isMain = false) => {
  if (request.startsWith('node:')) return requirePublicBuiltin(request);
  const filename = Module._resolveFilename(request, parent, isMain);
  const cached = Module._cache[filename];
  if (cached) {
    addChild(parent, cached);
    if (cached.loaded === false) (cycles ??= require('./cycles')).watchExports(cached);
    return cached.exports;
  }
  if (binding.builtinIdOf(filename)) return requirePublicBuiltin(filename);

  const module = newModule(filename, parent);
  if (isMain) binding.setMain(Object.assign(module, { id: '.' }));
  Module._cache[filename] = module;
  try {
    module.load(filename);
  } catch (error) {
    delete Module._cache[filename];
    const index = parent?.children?.indexOf(module) ?? -1;
    if (index >= 0) parent?.children.splice(index, 1);
    throw error;
  }
  endCycle(module);
  return module.exports;
};

/** @param {CommonJsModule} module one that has loaded */
function endCycle(module) {
  cycles?.unwatchExports(module);
}

/**
 * The longest registered extension that the file has.
 * @param {string} filename
 */
function extensionOf(filename) {
  const name = basename(filename);
  for (let dot = name.indexOf('.', 1); dot > 0; dot = name.indexOf('.', dot + 1)) {
    if (Module._extensions[name.slice(dot)]) return name.slice(dot);
  }
  return '.js';
}

/**
 * @param {CommonJsModule} module
 * @param {string} filename
 */
function place(module, filename) {
  module.filename = filename;
  module.paths = Module._nodeModulePaths(dirname(filename));
  return module;
}

/**
 * @this {CommonJsModule}
 * @param {string} filename
 */
function load(filename) {
  place(this, filename);
  Module._extensions[extensionOf(filename)](this, filename);
  this.loaded = true;
}

/**
 * @this {CommonJsModule}
 * @param {string} request
 */
function requireFrom(request) {
  validateString(request, 'id');
  if (request === '') throw invalidArgValue('id', request, 'must be a non-empty string');
  return Module._load(request, this, false);
}

/**
 * A wrapper is put around the text only if the program has changed it.
 * @param {string} filename
 * @param {string} text
 * @returns {Function}
 */
function bodyOf(filename, text) {
  const { wrapper } = Module;
  if (Module.wrap === wrap && wrapper[0] === WRAPPER[0] && wrapper[1] === WRAPPER[1])
    return binding.compile(filename, text);
  /** @type {any} */
  const vm = require('../modules/vm');
  const importModuleDynamically = vm.constants.USE_MAIN_CONTEXT_DEFAULT_LOADER;
  const wrapped = Module.wrap(text.replace(/^#!/, '//'));
  return vm.runInThisContext(wrapped, { filename, importModuleDynamically, displayErrors: false });
}

/**
 * @this {CommonJsModule}
 * @param {string} text
 * @param {string} filename
 * @param {string} [format]
 */
function compile(text, filename, format) {
  if (format?.endsWith('typescript')) {
    ({ code: text, format } = require('./typescript').prepare(filename, text));
  }
  if (format === 'module') return require('./esm').loadInPlaceOf(this, filename, text);
  let body;
  try {
    body = bodyOf(filename, text);
  } catch (error) {
    if (format === 'commonjs') throw error;
    return require('./esm').loadInPlaceOf(this, filename, text, error);
  }
  return binding.callBody(body, this, filename);
}

Object.assign(Module.prototype, { load, require: requireFrom, _compile: compile });

/**
 * A package's `type` does not bind a required file that has no extension. Node 26 has it do so, and
 * cannot load yargs 16 and 17, which test runners use.
 * @param {CommonJsModule} target
 * @param {string} filename
 */
function formatOf(target, filename) {
  if (needsTransform(filename)) return 'typescript';
  return extname(filename) || target === binding.main
    ? binding.declaredFormat(filename)
    : undefined;
}

/** @type {Record<string, (target: CommonJsModule, filename: string) => void>} */
const extensions = {
  '.js'(target, filename) {
    target._compile(binding.readSource(filename), filename, formatOf(target, filename));
  },
  '.json'(target, filename) {
    const text = binding.readSource(filename);
    try {
      target.exports = JSON.parse(text);
    } catch (/** @type {any} */ error) {
      error.message = `${filename}: ${error.message}`;
      throw error;
    }
  },
  '.node'(target, filename) {
    throw missingApi(`The native addon ${filename}`);
  },
};

Module._extensions = /** @type {typeof extensions} */ (Object.setPrototypeOf(extensions, null));
Module._initPaths();

/**
 * `require.resolve`.
 * @param {CommonJsModule} module
 * @param {string} request
 * @param {{ paths?: unknown }} [options]
 */
function resolveFrom(module, request, options) {
  validateString(request, 'request');
  return Module._resolveFilename(request, module, false, options);
}

/**
 * `require.resolve.paths`.
 * @param {CommonJsModule} module
 * @param {string} request
 */
function lookupPathsFrom(module, request) {
  validateString(request, 'request');
  return Module._resolveLookupPaths(request, module);
}

/**
 * The `require` method of the modules that C has made.
 * @this {CommonJsModule}
 * @param {string} request
 */
function requireFromThis(request) {
  return Reflect.get(Module.prototype, 'require').call(this, request);
}

module.exports = {
  Module,
  endCycle,
  extensions,
  lookupPathsFrom,
  newModule,
  place,
  requireFromThis,
  resolveFrom,
};
