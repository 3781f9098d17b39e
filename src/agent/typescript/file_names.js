'use strict';
// The names of TypeScript and JSX files.

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.json'];

/** @type {Record<string, string[] | undefined>} */
const COMPILED_FROM = { js: ['ts', 'tsx', 'js', 'jsx'], jsx: ['tsx'], mjs: ['mts'], cjs: ['cts'] };

/** @param {string} name a path, or a URL, which may go on after its extension */
function extensionOf(name) {
  const path = name.startsWith('/') ? name : name.replace(/[?#].*/s, '');
  return /\.(?:[cm]?ts|[jt]sx)$/i.exec(path)?.[0].toLowerCase();
}

/** @param {string} name */
function needsTransform(name) {
  return extensionOf(name) !== undefined;
}

/** @param {string} name */
function isTypeScript(name) {
  return extensionOf(name)?.includes('ts') ?? false;
}

/**
 * Without the x, TypeScript reads `<T>value` as a cast.
 * @param {string} name
 */
function mayHaveJsx(name) {
  return !extensionOf(name)?.endsWith('ts');
}

/**
 * The files that an import may mean, in the order in which they are tried: the source of a compiled
 * file's name, the name itself, and the name with an extension.
 * @param {string} name
 * @param {string[]} [extensions]
 */
function candidatesFor(name, extensions = EXTENSIONS) {
  const [, stem = '', compiled = ''] = /^(.*\.)([cm]?js|jsx)$/s.exec(name) ?? [];
  const sources = (COMPILED_FROM[compiled] ?? []).map((extension) => stem + extension);
  return [...sources, name, ...extensions.map((extension) => name + extension)];
}

module.exports = { EXTENSIONS, candidatesFor, isTypeScript, mayHaveJsx, needsTransform };
