'use strict';

const { currentUrl } = require('../loader/address_binding');
const { parseUrl } = require('../loader/resolve');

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
    const url = parseUrl(`#${`${fragment}`.replace(/^#/, '')}`, currentUrl());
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
    get: () => Reflect.get(parseUrl(currentUrl()), part),
    set(value) {
      navigate(Object.assign(parseUrl(currentUrl()), { [part]: value }).href);
    },
  });
}

module.exports = { location };
