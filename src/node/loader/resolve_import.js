'use strict';
// From what `import` is given to a URL.

const { requireAccess } = require('../../agent/agent_binding');
const { codedError } = require('../../agent/errors');
const { needsTransform } = require('../../agent/typescript/file_names');
const { dirname, join, resolve } = require('../modules/path');
const { splitUrl, urlOfPath } = require('../url/file_url_text');
const { builtinIdOf, isFile, isFolder, nodeModulesPaths } = require('./loader_binding');
const { resolveExport, resolveImport } = require('./package_maps');
const { packageAround, packageIn, splitSpecifier } = require('./packages');
const { findEntry, isRelative, modulePath } = require('./resolve_require');

/**
 * @param {string} what
 * @param {string} importer
 */
function notFound(what, importer) {
  return codedError(Error, 'ERR_MODULE_NOT_FOUND', `Cannot find ${what} imported from ${importer}`);
}

/**
 * A path, or the URL of a built-in module.
 * @param {string} specifier
 * @param {string} importer
 */
function locateInPackage(specifier, importer) {
  if (builtinIdOf(specifier)) return `node:${specifier}`;
  const parts = splitSpecifier(specifier);
  if (!parts) {
    const message = `Invalid module "${specifier}" is not a valid package name imported from ${importer}`;
    throw codedError(TypeError, 'ERR_INVALID_MODULE_SPECIFIER', message);
  }
  const { name, subpath } = parts;
  const own = packageAround(importer);
  if (own?.name === name && own.exports != null) {
    return resolveExport(own, subpath, 'import', importer);
  }

  const base = nodeModulesPaths(dirname(importer)).find((path) => isFolder(`${path}/${name}`));
  if (base === undefined) throw notFound(`package '${name}'`, importer);
  const folder = `${base}/${name}`;
  const owner = packageIn(folder);
  if (owner?.exports != null) return resolveExport(owner, subpath, 'import', importer);
  if (subpath !== '.') return join(folder, subpath);
  const entry = findEntry(folder, ['.js', '.json', '.node']);
  if (entry === undefined) throw notFound(`package '${folder}/index.js'`, importer);
  return entry;
}

/**
 * @param {string} specifier
 * @param {string} importer
 */
function locate(specifier, importer) {
  if (isRelative(specifier) || /^(\/|file:)/i.test(specifier)) {
    const { path, suffix } = splitUrl(specifier);
    return { path: join(path.startsWith('/') ? '/' : dirname(importer), path), suffix };
  }
  const target = specifier.startsWith('#')
    ? resolveImport(packageAround(importer), specifier, 'import', importer)
    : specifier;
  return { path: target.startsWith('/') ? target : locateInPackage(target, importer), suffix: '' };
}

/**
 * @param {string} specifier
 * @param {string} referrer a module's URL, or the name of a script
 * @param {boolean} [mustExist]
 */
function resolveSpecifier(specifier, referrer, mustExist = true) {
  if (/^(?!file:)[a-z][a-z\d+.-]*:/i.test(specifier)) return specifier;
  if (builtinIdOf(specifier)) return `node:${specifier}`;
  if (referrer.startsWith('data:') && !specifier.startsWith('file:')) {
    const message = `Failed to resolve module specifier "${specifier}" from a data: URL`;
    throw codedError(TypeError, 'ERR_UNSUPPORTED_RESOLVE_REQUEST', message);
  }
  requireAccess('files', 'import');
  const importer = referrer.startsWith('file:') ? splitUrl(referrer).path : resolve(referrer);
  const typescript = needsTransform(importer) ? require('./resolve_typescript') : undefined;
  const source = typescript?.resolveAsTypeScript(specifier, importer);
  if (source) return urlOfPath(source);
  const { path, suffix } = locate(specifier, importer);
  if (path.startsWith('node:')) return path;
  const file = isFile(path) ? modulePath(path) : typescript?.findSource(path);
  if (file) return urlOfPath(file) + suffix;

  const url = urlOfPath(path) + suffix;
  if (!mustExist) return url;
  const error = isFolder(path)
    ? codedError(
        Error,
        'ERR_UNSUPPORTED_DIR_IMPORT',
        `Directory import '${path}' is not supported resolving ES modules imported from ${importer}`,
      )
    : notFound(`module '${path}'`, importer);
  throw Object.assign(error, { url });
}

module.exports = { resolveSpecifier };
