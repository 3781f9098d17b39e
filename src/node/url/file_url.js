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

/** @param {string | URL} given */
function fileURLToPath(given) {
  const url = typeof given === 'string' ? parse(given) : given;
  if (!isURL(url)) throw errors().invalidArgType('path', ['string', 'URL'], given);
  if (url.protocol !== 'file:') {
    throw errors().codedError(
      TypeError,
      'ERR_INVALID_URL_SCHEME',
      'The URL must be of scheme file',
    );
  }
  if (url.hostname !== '') {
    const message = `File URL host must be "localhost" or empty on ${require('../modules/process').platform}`;
    throw errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_HOST', message);
  }
  if (/%2f/i.test(url.pathname)) {
    const message = 'File URL path must not include encoded / characters';
    throw errors().codedError(TypeError, 'ERR_INVALID_FILE_URL_PATH', message);
  }
  return decodeURIComponent(url.pathname);
}

/** @param {string} path */
function pathToFileURL(path) {
  require('../../agent/validate').validateString(path, 'path');
  let absolute = require('../modules/path').resolve(path);
  if (path.endsWith('/') && absolute !== '/') absolute += '/';
  return parse(require('./file_url_text').urlOfPath(absolute));
}

module.exports = { fileURLToPath, isURL, pathToFileURL };
