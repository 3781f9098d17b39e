'use strict';
// Which files are transformed. A URL may have a query or a fragment after its extension.

/** @param {string} name a path or a URL */
function extensionOf(name) {
  const path = name.startsWith('/') ? name : name.replace(/[?#].*/s, '');
  return /\.(?:[cm]?ts|[jt]sx)$/.exec(path)?.[0];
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

module.exports = { isTypeScript, mayHaveJsx, needsTransform };
