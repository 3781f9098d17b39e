'use strict';
// Between paths and file: URLs. Only making a URL loads the parser.

const errors = () => require('../../agent/errors');

/**
 * By its shape, as in Node, so that other implementations' URLs count. Legacy ones do not.
 * @param {any} value
 * @returns {value is URL}
 */
function isURL(value) {
  return (
    Boolean(value?.href && value.protocol) && value.auth === undefined && value.path === undefined
  );
}

/** @param {string} text */
function parse(text) {
  const { URL } = require('../../web/url/url');
  return new URL(text);
}

/** @typedef {{windows?: boolean} | null} Flavour */

/** @param {string | URL} given */
function toFileURL(given) {
  const url = typeof given === 'string' ? parse(given) : given;
  if (!isURL(url)) throw errors().invalidArgType('path', ['string', 'URL'], given);
  if (url.protocol === 'file:') return url;
  throw errors().codedError(TypeError, 'ERR_INVALID_URL_SCHEME', 'The URL must be of scheme file');
}

/**
 * @param {URL} input
 * @param {string} rule
 */
function invalidPath(input, rule) {
  const message = `File URL path must ${rule}`;
  const error = errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', message);
  return Object.assign(error, { input });
}

/**
 * The path, with its escapes still in it.
 * @param {URL} url
 * @param {Flavour} [options]
 */
function escapedPath(url, options) {
  const { hostname, pathname } = url;
  if (options?.windows) {
    const path = pathname.replaceAll('/', '\\');
    if (hostname) return `\\\\${require('../modules/url').domainToUnicode(hostname)}${path}`;
    if (/^\\[a-z](:|%3a)/i.test(path)) return path.slice(1);
    throw invalidPath(url, 'be absolute');
  }
  if (!hostname) return pathname;
  const message = `File URL host must be "localhost" or empty on ${require('../modules/process').platform}`;
  throw errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
}

/**
 * @param {string | URL} given
 * @param {Flavour} [options]
 */
function fileURLToPath(given, options = undefined) {
  const url = toFileURL(given);
  if (options?.windows && /%2f|%5c/i.test(url.pathname))
    throw invalidPath(url, 'not include encoded \\ or / characters');
  const path = escapedPath(url, options);
  if (/%2f/i.test(path)) throw invalidPath(url, 'not include encoded / characters');
  return decodeURIComponent(path);
}

/**
 * @param {string | URL} given
 * @param {Flavour} [options]
 */
function fileURLToPathBuffer(given, options = undefined) {
  return require('../modules/querystring').unescapeBuffer(escapedPath(toFileURL(given), options));
}

/** @param {string} path */
function windowsPathToFileURL(path) {
  const { urlOfPath } = require('./file_url_text');
  if (!path.startsWith('\\\\') || /^\\\\\?\\[a-z]:/i.test(path)) {
    const absolute = require('../modules/path/win32')
      .resolve(path)
      .replace(/^\\\\\?/, '');
    return parse(
      urlOfPath(`/${absolute}${/[\\/]$/.test(path) ? '/' : ''}`.replace(/[\\/]+/g, '/')),
    );
  }
  const [host, ...rest] = path.replace(/^\\\\(\?\\UNC\\)?/, '').split('\\');
  if (rest.length === 0) throw errors().invalidArgValue('path', path, 'Missing UNC resource path');
  if (!host) throw errors().invalidArgValue('path', path, 'Empty UNC servername');
  const url = parse(urlOfPath(`/${rest.join('/')}`));
  url.hostname = parse(`file://${host}/`).hostname;
  return url;
}

/**
 * @param {string} path
 * @param {Flavour} [options]
 */
function pathToFileURL(path, options = undefined) {
  require('../../agent/validate').validateString(path, 'path');
  if (options?.windows) return windowsPathToFileURL(path);
  let absolute = require('../modules/path').resolve(path);
  if (path.endsWith('/') && absolute !== '/') absolute += '/';
  return parse(require('./file_url_text').urlOfPath(absolute));
}

module.exports = { fileURLToPath, fileURLToPathBuffer, isURL, pathToFileURL };
