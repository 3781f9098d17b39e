'use strict';

const { fileURLToPath, pathToFileURL } = require('../url/file_url');
const { withLazy } = require('../util/lazy');
const { invalidArgType, missingFunctions } = require('../../agent/errors');
const { validateObject, validateString } = require('../../agent/validate');

const standard = () => require('../../web/url/url');
const legacy = () => require('url/url.js');

/**
 * The legacy package does not know that these have a host and a path.
 * @param {{protocol?: string}} url
 */
function isWebSocket(url) {
  return /^wss?:?$/.test(`${url.protocol}`);
}

/** @param {string} domain */
function domainToASCII(domain) {
  return standard().URL.parse(`ws://${domain}`)?.hostname ?? '';
}

/**
 * @param {string} domain
 * @returns {string}
 */
function domainToUnicode(domain) {
  return require('tr46').toUnicode(domainToASCII(domain)).domain;
}

/**
 * @param {URL} url
 * @param {Record<string, unknown>} options
 */
function formatStandard(url, options) {
  validateObject(options, 'options');
  const { auth = true, fragment = true, search = true, unicode = false } = options;
  const { URL } = standard();
  const copy = new URL(url);
  if (!auth) copy.username = copy.password = '';
  if (!fragment) copy.hash = '';
  if (!search) copy.search = '';
  if (!unicode) return copy.href;
  const at = copy.href.indexOf(
    copy.host,
    copy.href.indexOf(copy.username || copy.password ? '@' : '//'),
  );
  return (
    copy.href.slice(0, at) +
    domainToUnicode(copy.hostname) +
    copy.href.slice(at + copy.hostname.length)
  );
}

/**
 * @param {any} url
 * @param {Record<string, unknown>} [options]
 * @returns {string}
 */
function format(url, options = {}) {
  if (url?.[Symbol.toStringTag] === 'URL') return formatStandard(url, options);
  if (typeof url !== 'string' && (typeof url !== 'object' || url === null)) {
    throw invalidArgType('urlObject', ['Object', 'string'], url);
  }
  return legacy().format(isWebSocket(url) ? { ...url, slashes: true } : url);
}

/**
 * @param {any} url
 * @param {boolean} [parsesQuery]
 * @param {boolean} [slashesDenoteHost]
 */
function parse(url, parsesQuery, slashesDenoteHost) {
  if (url instanceof legacy().Url) return url;
  validateString(url, 'url');
  const parsed = legacy().parse(url, parsesQuery, slashesDenoteHost);
  if (isWebSocket(parsed) && parsed.hostname && !parsed.pathname) {
    parsed.pathname = '/';
    parsed.path = `/${parsed.search ?? ''}`;
    parsed.href = parsed.format();
  }
  if (parsesQuery && parsed.search === '') {
    parsed.search = null;
    parsed.query = Object.create(null);
  }
  return parsed;
}

/** @param {URL} url */
function urlToHttpOptions(url) {
  validateObject(url, 'url');
  const { protocol, hostname, hash, search, pathname, href, port, username, password } = url;
  return Object.assign(
    Object.create(null),
    url,
    { protocol, hostname: hostname?.replace(/^\[(.*)\]$/, '$1'), hash, search, pathname },
    { path: `${pathname || ''}${search || ''}`, href },
    port !== '' && { port: Number(port) },
    (username || password) && { auth: [username, password].map(decodeURIComponent).join(':') },
  );
}

module.exports = {
  domainToASCII,
  domainToUnicode,
  fileURLToPath,
  format,
  parse,
  pathToFileURL,
  urlToHttpOptions,
  ...missingFunctions('url', ['URLPattern', 'fileURLToPathBuffer']),
};

withLazy(module.exports, {
  URL: () => standard().URL,
  URLSearchParams: () => standard().URLSearchParams,
  Url: () => legacy().Url,
  resolve: () => legacy().resolve,
  resolveObject: () => legacy().resolveObject,
});
