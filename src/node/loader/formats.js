'use strict';
// From a URL to a module, whatever its format.

const { makeModule, parseModule } = require('../../engine/modules/modules_binding');
const { codedError } = require('../../agent/errors');
const { needsTransform } = require('../../agent/typescript/file_names');
const { dirname, extname } = require('../modules/path');
const { splitUrl } = require('../url/file_url_text');
const { compile, declaredFormat, readSource } = require('./loader_binding');
const { resolveSpecifier } = require('./resolve_import');

/** @import { Attributes } from '../../engine/modules/modules_binding' */

/** @type {{module: ReturnType<typeof makeModule>, exports: object, names: string[]}[]} */
const importedBuiltins = [];

const commonjs = () => require('./commonjs');

/**
 * Of two failures to parse one text, the one that got further was made with the right grammar.
 * @param {unknown} asCommonJs
 * @param {unknown} asModule
 */
function furtherError(asCommonJs, asModule) {
  const { siteOf } = require('../../engine/errors/errors_binding');
  const [first, second] = [siteOf(asCommonJs), siteOf(asModule)];
  const lead = first && second ? second.line - first.line || second.column - first.column : 0;
  return lead > 0 ? asModule : asCommonJs;
}

/**
 * @param {string} url
 * @param {string} text
 * @param {unknown} [commonJsError] why it is not CommonJS, if only its syntax can tell
 */
function fromSource(url, text, commonJsError) {
  let module;
  try {
    module = parseModule(url, text);
  } catch (error) {
    throw commonJsError ? furtherError(commonJsError, error) : error;
  }
  if (url.startsWith('file:')) {
    const { path } = splitUrl(url);
    Object.assign(module.meta, { dirname: dirname(path), filename: path });
    // TypeScript imports JSON with no attribute.
    for (const { specifier, attributes } of needsTransform(path) ? module.requests : []) {
      if (specifier.endsWith('.json')) attributes.type ??= 'json';
    }
  }
  Object.assign(module.meta, {
    main: false,
    resolve: (/** @type {unknown} */ specifier) => resolveSpecifier(`${specifier}`, url, false),
    url,
  });
  return module;
}

/**
 * @param {object} exports
 * @param {string} name
 */
function ownValue(exports, name) {
  try {
    return Object.hasOwn(exports, name) ? Reflect.get(exports, name) : undefined;
  } catch {
    return undefined; // A getter that throws must not keep the other names from being imported.
  }
}

/**
 * A module over what `require` would give.
 * @param {string} url
 * @param {Iterable<string>} named the properties to export
 * @param {string[]} wholes the names under which it is exported as a whole
 * @param {() => any} getExports
 */
function fromExports(url, named, wholes, getExports) {
  const names = [...new Set([...wholes, ...named])];
  return makeModule(url, names, () => {
    const exports = getExports();
    return Object.fromEntries(
      names.map((name) => [name, wholes.includes(name) ? exports : ownValue(exports, name)]),
    );
  });
}

/**
 * @param {string} url
 * @param {string} path
 * @param {string} text
 * @param {boolean} [wasModule] it was written with `export`, and has a default of its own or none
 */
function fromCommonJs(url, path, text, wasModule) {
  const { Module } = commonjs();
  if (Module._cache[path]?.loaded === false) {
    const message = `Cannot import CommonJS Module ${path} in a cycle.`;
    throw codedError(Error, 'ERR_REQUIRE_CYCLE_MODULE', message);
  }
  const named = require('./commonjs_names').exportedNames(path, text);
  const wholes = wasModule ? [] : ['default', 'module.exports'];
  if (wasModule) named.delete('__esModule');
  return fromExports(url, named, wholes, () => Module._load(path));
}

/**
 * @param {string} url
 * @param {string} path
 */
function fromScriptFile(url, path) {
  const source = readSource(path);
  const {
    code: text,
    format,
    wasModule,
  } = needsTransform(path)
    ? require('./typescript').prepare(path, source)
    : { code: source, format: declaredFormat(path), wasModule: false };
  if (format === 'module') return fromSource(url, text);
  try {
    if (!format && /\b(import|export|await)\b/.test(text)) compile(path, text);
  } catch (error) {
    return fromSource(url, text, error);
  }
  return fromCommonJs(url, path, text, wasModule);
}

/**
 * @param {string} url
 * @param {Attributes} attributes
 * @param {boolean} isJson
 */
function checkAttributes(url, attributes, isJson) {
  /** @type {Attributes} */
  const { type, ...others } = Object.assign(Object.create(null), attributes);
  const [unknown] = Object.entries(type === undefined || type === 'json' ? others : { type });
  if (unknown) {
    const message = `Import attribute "${unknown[0]}" with value "${unknown[1]}" is not supported`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_UNSUPPORTED', message);
  }
  if (isJson && !type) {
    const message = `Module "${url}" needs an import attribute of "type: json"`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_MISSING', message);
  }
  if (!isJson && type) {
    const message = `Module "${url}" is not of type "json"`;
    throw codedError(TypeError, 'ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE', message);
  }
}

/** @param {string} path */
function readJson(path) {
  const { Module, newModule } = commonjs();
  const module = newModule(path);
  Module._extensions['.json'](module, path);
  return module.exports;
}

/**
 * @param {string} url
 * @param {Attributes} attributes
 */
function fromFile(url, attributes) {
  const { path, suffix } = splitUrl(url);
  const extension = extname(path);
  checkAttributes(url, attributes, extension === '.json');
  if (['', '.js', '.mjs', '.cjs'].includes(extension) || needsTransform(path)) {
    return fromScriptFile(url, path);
  }
  if (extension !== '.json') {
    const message = `Unknown file extension "${extension}" for ${path}`;
    throw codedError(TypeError, 'ERR_UNKNOWN_FILE_EXTENSION', message);
  }
  // Only the plain URL shares its value with `require`. A query is how programs read the file anew.
  const value = suffix ? readJson(path) : commonjs().Module._load(path);
  return fromExports(url, [], ['default'], () => value);
}

/**
 * @param {string} url
 * @param {Attributes} attributes
 */
function fromData(url, attributes) {
  const [, type, base64, body = ''] = /^data:([^;,]*)[^,]*?(;base64)?,([^#]*)/.exec(url) ?? [];
  const decoded = require('../modules/querystring').unescape(body);
  const { Buffer } = require('../modules/buffer');
  const text = base64 ? Buffer.from(decoded, 'base64').toString() : decoded;
  checkAttributes(url, attributes, type === 'application/json');
  if (/^(text|application)\/javascript$/i.test(type)) return fromSource(url, text);
  if (type !== 'application/json') {
    const message = `Unknown module format: ${type} for URL ${url}`;
    throw codedError(RangeError, 'ERR_UNKNOWN_MODULE_FORMAT', message);
  }
  const value = JSON.parse(text);
  return fromExports(url, [], ['default'], () => value);
}

/**
 * @param {string} url
 * @param {Attributes} attributes
 */
function load(url, attributes) {
  if (url.startsWith('file:')) return fromFile(url, attributes);
  if (url.startsWith('data:')) return fromData(url, attributes);
  if (!url.startsWith('node:')) {
    const message =
      'Only URLs with a scheme in: file, data, and node are supported by the default ESM loader. ' +
      `Received protocol '${url.slice(0, url.indexOf(':') + 1)}'`;
    throw codedError(Error, 'ERR_UNSUPPORTED_ESM_URL_SCHEME', message);
  }
  checkAttributes(url, attributes, false);
  const exports = require('./builtins').requirePublicBuiltin(url);
  const module = fromExports(url, Object.keys(exports), ['default'], () => exports);
  importedBuiltins.push({ module, exports, names: Object.keys(exports) });
  return module;
}

/** Gives the importers of built-in modules what the program has since put into those. */
function syncBuiltinExports() {
  for (const { module, exports, names } of importedBuiltins) {
    const values = Object.fromEntries(names.map((name) => [name, ownValue(exports, name)]));
    if (module.hasBegun())
      module.setExports(
        names.filter((name) => name !== 'default'),
        values,
      );
  }
}

module.exports = { fromSource, load, syncBuiltinExports };
