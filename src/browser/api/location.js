'use strict';

const { currentUrl } = require('../loader/address_binding');

/** @param {string} reference @returns {URL} */
const parse = (reference) => new (require('../../web/url/url').URL)(reference, currentUrl());

/** `undefined` if it is not valid. @param {string} reference */
function resolve(reference) {
  try {
    return parse(reference).href;
  } catch {
    return undefined;
  }
}

/** @param {string} url @param {boolean} [replaces] */
const navigate = (url, replaces) => require('./history').navigate(url, replaces);

const location = {
  get href() {
    return currentUrl();
  },
  set href(url) {
    navigate(url);
  },
  get hash() {
    return /#.+/.exec(currentUrl())?.[0] ?? '';
  },
  set hash(fragment) {
    const url = parse(`#${`${fragment}`.replace(/^#/, '')}`);
    if (url.hash !== location.hash) navigate(url.href);
  },
  /** @param {string} url */
  assign: (url) => navigate(url),
  /** @param {string} url */
  replace: (url) => navigate(url, true),
  reload() {
    throw require('../../agent/errors').missingApi('location.reload');
  },
  toString: () => currentUrl(),
  [Symbol.toStringTag]: 'Location',
};

for (const part of ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search']) {
  Object.defineProperty(location, part, {
    enumerable: true,
    get: () => Reflect.get(parse(currentUrl()), part),
    set(value) {
      navigate(Object.assign(parse(currentUrl()), { [part]: value }).href);
    },
  });
}

module.exports = { location, resolve };
