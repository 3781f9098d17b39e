'use strict';
// What paths of both flavours have in common.

const { missingApi } = require('../../agent/errors');
const { validateObject } = require('../../agent/validate');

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

function matchesGlob() {
  throw missingApi('path.matchesGlob');
}

module.exports = { format, matchesGlob };
