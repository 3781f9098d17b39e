'use strict';
// What paths of both flavours have in common.

const { validateObject, validateString } = require('../../agent/validate');

/**
 * @param {string} sep
 * @param {import('node:path').FormatInputPathObject} parts
 */
function format(sep, parts) {
  validateObject(parts, 'pathObject');
  const { root, name, ext } = parts;
  const dir = parts.dir || root;
  const base = parts.base || `${name || ''}${ext && ext[0] !== '.' ? '.' : ''}${ext || ''}`;
  if (!dir) return base;
  return dir === root ? `${dir}${base}` : `${dir}${sep}${base}`;
}

/**
 * @param {'linux' | 'win32'} platform
 * @param {string} path
 * @param {string} pattern
 */
function matchesGlob(platform, path, pattern) {
  validateString(path, 'path');
  validateString(pattern, 'pattern');
  return require('./pattern').compilePattern(pattern, { platform }).match(path);
}

module.exports = { format, matchesGlob };
