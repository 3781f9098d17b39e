'use strict';

const { fileURLToPath, fileURLToPathBuffer, pathToFileURL } = require('../url/file_url');
const { withLazy } = require('../util/lazy');
const { invalidArgType, missingArgs, missingFunctions } = require('../../agent/errors');
const { validateObject } = require('../../agent/validate');

const standard = () => require('../../web/url/url');
const legacy = () => require('url/url.js');

/** @param {string} domain */
function domainToASCII(domain) {
  if (arguments.length === 0) throw missingArgs('domain');
  return standard().URL.parse(`ws://${domain}`)?.hostname ?? '';
}

/**
 * @param {string} domain
 * @returns {string}
 */
function domainToUnicode(domain) {
  if (arguments.length === 0) throw missingArgs('domain');
  const ascii = domainToASCII(domain);
  // A label that is no valid Punycode stays as it is.
  return ascii.replace(/(?<=^|\.)xn--[^.]*/g, (label) => {
    const decoded = require('tr46').toUnicode(label, { checkBidi: true, checkJoiners: true });
    return decoded.error ? label : decoded.domain;
  });
}

/**
 * @param {URL} url
 * @param {Record<string, unknown>} options
 */
function formatStandard(url, options) {
  validateObject(options, 'options');
  const { URL } = standard();
  const copy = new URL(url);
  if (!(options.auth ?? true)) copy.username = copy.password = '';
  if (!(options.fragment ?? true)) copy.hash = '';
  if (!(options.search ?? true)) copy.search = '';
  if (!options.unicode) return copy.href;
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
function format(url, options) {
  if (url?.[Symbol.toStringTag] === 'URL') return formatStandard(url, options || {});
  if (typeof url !== 'string' && (typeof url !== 'object' || url === null)) {
    throw invalidArgType('urlObject', ['Object', 'string'], url);
  }
  return legacy().format(url);
}

/**
 * @param {any} url
 * @param {boolean} [parsesQuery]
 * @param {boolean} [slashesDenoteHost]
 */
function parse(url, parsesQuery, slashesDenoteHost) {
  const warning =
    '`url.parse()` behavior is not standardized and prone to errors that have security ' +
    'implications. Use the WHATWG URL API instead. CVEs are not issued for `url.parse()` ' +
    'vulnerabilities.';
  require('../util/warn_once').warnOutsidePackages(warning, 'DEP0169');
  return legacy().parse(url, parsesQuery, slashesDenoteHost);
}

/** @param {URL} url */
function urlToHttpOptions(url) {
  if (Object(url) !== url) throw invalidArgType('url', 'Object', url);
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
  fileURLToPathBuffer,
  format,
  parse,
  pathToFileURL,
  urlToHttpOptions,
  ...missingFunctions('url', ['URLPattern']),
};

withLazy(module.exports, {
  URL: () => standard().URL,
  URLSearchParams: () => standard().URLSearchParams,
  Url: () => legacy().Url,
  resolve: () => legacy().resolve,
  resolveObject: () => legacy().resolveObject,
});
