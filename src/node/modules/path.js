'use strict';
// path-browserify does the work; this adds Node's errors and what Node has gained since.

const base = require('path-browserify');
const { validateString } = require('../../agent/validate');
const { format, matchesGlob } = require('../path/shared');

/** @param {string[]} paths */
function resolve(...paths) {
  for (let i = paths.length - 1; i >= 0; i--) {
    validateString(paths[i], `paths[${i}]`);
    if (paths[i][0] === '/') return base.resolve(...paths);
  }
  return base.resolve(require('./process').cwd(), ...paths);
}

/**
 * @template Result
 * @param {(path: string) => Result} method
 */
function checked(method) {
  /** @param {string} path */
  const check = (path) => {
    validateString(path, 'path');
    return method(path);
  };
  return Object.defineProperty(check, 'name', { value: method.name });
}

/** @param {string} path */
const toNamespacedPath = (path) => path;

const posix = {
  resolve,
  normalize: checked(base.normalize),
  isAbsolute: checked(base.isAbsolute),
  /** @param {string[]} paths */
  join(...paths) {
    for (const path of paths) validateString(path, 'path');
    return base.join(...paths);
  },
  /**
   * @param {string} from
   * @param {string} to
   */
  relative(from, to) {
    validateString(from, 'from');
    validateString(to, 'to');
    return base.relative(resolve(from), resolve(to));
  },
  toNamespacedPath,
  dirname: checked(base.dirname),
  /**
   * @param {string} path
   * @param {string} [suffix]
   */
  basename(path, suffix) {
    if (suffix !== undefined) validateString(suffix, 'suffix');
    validateString(path, 'path');
    return base.basename(path, suffix);
  },
  extname: checked(base.extname),
  format: format.bind(null, '/'),
  parse: checked(base.parse),
  matchesGlob: matchesGlob.bind(null, 'linux'),
  sep: '/',
  delimiter: ':',
  /** @returns {object} */
  get win32() {
    return require('./path/win32');
  },
  posix: {},
  _makeLong: toNamespacedPath,
};
posix.posix = posix;

module.exports = posix;
