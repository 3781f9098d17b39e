'use strict';
// Where Vite would find a module, and what text it would make of it.

const { needsTransform } = require('../../../agent/typescript/file_names');
const binding = require('../../../node/loader/loader_binding');
const { findInOwnPackage, findPath, isRelative } = require('../../../node/loader/resolve_require');
const { findSource, resolveAsTypeScript } = require('../../../node/loader/resolve_typescript');
const { tsconfigOf } = require('../../../node/loader/tsconfig');
const { dirname, join, relative, resolve } = require('../../../node/modules/path');
const { splitUrl } = require('../../../node/url/file_url_text');
const { aliasList } = require('./vite');

/** @import { Config } from './config' */

const EXTENSIONS = ['.mjs', '.js', '.mts', '.ts', '.jsx', '.tsx', '.json'];
const SCRIPT = /(\.[cm]?[jt]sx?|\/[^./]*)$/;
const STYLE = /\.(css|less|sass|scss|styl|stylus|pcss|postcss|sss)$/;
const ASSET =
  /\.(a?png|bmp|jpe?g|jfif|gif|svg|ico|webp|avif|mp4|webm|ogg|mp3|wav|flac|aac|opus|mov|m4a|vtt|woff2?|eot|[ot]tf|webmanifest|pdf|txt)$/i;

/** The names of a CSS module's classes are made up, and no style applies. */
const CSS_MODULE =
  'export default new Proxy({}, { get: (_, name) => typeof name === "string" ? `_${name}_HASH` : undefined });';

/**
 * @param {string} specifier
 * @param {Config} config
 */
function applyAlias(specifier, config) {
  for (const { find, replacement } of [
    ...aliasList(config.test.alias),
    ...aliasList(config.resolve?.alias),
  ]) {
    const isPrefix = specifier === find || specifier.startsWith(`${find}/`);
    if (typeof find === 'string' ? isPrefix : specifier.search(find) >= 0) {
      return specifier.replace(find, replacement);
    }
  }
  return specifier;
}

/**
 * @param {string} name
 * @param {string} importer
 * @param {Config} config
 */
function findFile(name, importer, { root, resolve: { extensions = EXTENSIONS, ...options } = {} }) {
  if (isRelative(name))
    return findSource(join(dirname(importer), name, name.endsWith('.') ? '/' : ''), extensions);
  if (name.startsWith('/'))
    return findSource(name, extensions) ?? findSource(root + name, extensions);
  const mapped = options.tsconfigPaths && resolveAsTypeScript(name, importer);
  if (mapped) return mapped;
  const conditions = ['node', 'import', 'module-sync', ...(options.conditions ?? [])].filter(
    (each) => each !== 'module',
  );
  const own = findInOwnPackage(name, importer, conditions);
  return findPath(own ?? name, binding.nodeModulesPaths(dirname(importer)), extensions, conditions);
}

/**
 * A module's id: its path with any query, "node:NAME", or what a plugin calls it. One that is not
 * found has an id too, since it may be mocked.
 * @param {string} specifier
 * @param {string} importer a path
 * @param {Config} config
 */
async function resolveId(specifier, importer, config) {
  const aliased = applyAlias(specifier, config);
  if (binding.builtinIdOf(aliased))
    return { id: aliased.replace(/^(node:)?/, 'node:'), exists: true };
  const named =
    (await config.plugins.ask('resolveId', aliased, importer)) ??
    (/^data:/.test(aliased) && aliased);
  if (named) return { id: named, exists: true };
  const [path, query = ''] = aliased.split(/(?=\?)/);
  const name = path.startsWith('file:') ? splitUrl(path).path : path;
  const file = findFile(name, importer, config);
  if (file) return { id: file + query, exists: true };
  return { id: isRelative(name) ? resolve(dirname(importer), name) : name, exists: false };
}

/** @param {string} text */
function hasModuleSyntax(text) {
  return /(^|[;}])\s*(import\s*[{*'"]|import\s+[\w$]+\s*(,|from\b)|export\s*[{*]|export\s+(default|const|let|var|class|function|async)\b)/m.test(
    text,
  );
}

/**
 * Who runs a module. Node's loaders get what is installed or is CommonJS, and so no mock applies
 * within those. Vite would get the rest.
 * @param {string} id
 * @param {Config} config
 * @returns {'import' | 'require' | 'vite'}
 */
function loaderOf(id, { test, ssr }) {
  if (id.startsWith('data:')) return 'import';
  if (!/^\/[^?]*\.([cm]?js|node)$/.test(id) || !binding.isFile(id)) return 'vite';
  /** @param {any} list */
  const isIn = (list = []) =>
    [list]
      .flat()
      .some((each) =>
        typeof each === 'string'
          ? id.includes(`/node_modules/${each}`)
          : each === true || id.search(each) >= 0,
      );
  const deps = { ...test.deps, ...test.server?.deps };
  const isVitest = /\/node_modules\/(vitest|@vitest\/[^/]+|chai)\/(?!dist\/config\.js)/.test(id);
  const isInline = !isVitest && (isIn(deps.inline) || isIn(ssr?.noExternal));
  const isExternal = !isInline && (id.includes('/node_modules/') || isIn(deps.external));
  const format = binding.declaredFormat(id);
  if (isInline && !id.includes('/node_modules/')) return 'vite';
  if (id.endsWith('.cjs') || id.endsWith('.node')) return 'require';
  if (format === 'module' && isExternal) return 'import';
  const text = binding.readSource(id);
  if (hasModuleSyntax(text)) return 'vite';
  return format !== 'module' && (isExternal || /\bexports\b/.test(text)) ? 'require' : 'vite';
}

/**
 * @param {string} path
 * @param {string} query
 * @param {Config} config
 */
function textOfAsset(path, query, { root }) {
  const exporting = (/** @type {string} */ value) => `export default ${JSON.stringify(value)};`;
  if (/\braw\b/.test(query)) return exporting(binding.readSource(path));
  if (ASSET.test(path) || /\burl\b/.test(query)) return exporting(`/${relative(root, path)}`);
  if (!STYLE.test(path)) return undefined;
  if (!/\.module\.\w+$/.test(path)) return exporting('');
  const { createHash } = /** @type {any} */ (require('../../../node/modules/crypto'));
  const hash = createHash('sha1').update(relative(root, path));
  return CSS_MODULE.replace('HASH', hash.digest('hex').slice(0, 6));
}

/**
 * A module's text, as JavaScript or as its extension says; or, for JSON, its value.
 * @param {string} id
 * @param {Config} config
 * @returns {Promise<{ text: string, isAsWritten: boolean } | { value: unknown }>}
 */
async function readModule(id, config) {
  const [path, query = ''] = id.split('?');
  const made = (await config.plugins.ask('load', id)) ?? textOfAsset(path, query, config);
  const read = made ?? binding.readSource(path);
  const text = await config.plugins.transform(read, id);
  const isUntouched = made === undefined && text === read;
  if (isUntouched && path.endsWith('.json')) return { value: JSON.parse(text) };
  if (isUntouched && (!SCRIPT.test(path) || /worker/.test(query))) {
    throw new Error(`gyre test cannot import ${id}: that takes Vite, or a plugin that needs Vite`);
  }
  return { text, isAsWritten: made === undefined };
}

/**
 * The file's tsconfig.json, under the settings that Vite has for its own compiler.
 * @param {string} path
 * @param {Config} config
 */
function compilerOptionsOf(path, { esbuild, oxc }) {
  const raw = esbuild?.tsconfigRaw;
  const written =
    typeof raw === 'string' ? JSON.parse(raw) : needsTransform(path) ? tsconfigOf(path) : undefined;
  const options = { ...written?.compilerOptions, ...raw?.compilerOptions };
  const runtime = oxc?.jsx?.runtime ?? esbuild?.jsx;
  if (runtime && runtime !== 'preserve')
    options.jsx = runtime === 'automatic' ? 'react-jsx' : 'react';
  options.jsxFactory = oxc?.jsx?.pragma ?? esbuild?.jsxFactory ?? options.jsxFactory;
  options.jsxFragmentFactory =
    oxc?.jsx?.pragmaFrag ?? esbuild?.jsxFragment ?? options.jsxFragmentFactory;
  options.jsxImportSource =
    oxc?.jsx?.importSource ?? esbuild?.jsxImportSource ?? options.jsxImportSource;
  if (!options.target) options.useDefineForClassFields ??= false;
  return options;
}

module.exports = { applyAlias, compilerOptionsOf, loaderOf, readModule, resolveId };
