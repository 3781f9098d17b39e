'use strict';
// The scripted members of the elements that have an `href`.

const { accessor, method, textContent, view } = require('./scripted');
const { DOMTokenList } = require('./views');

/** @param {Element} link */
const urlOf = (link) => require('../../web/url/url').URL.parse(link.href);

/** @param {string} name */
const urlPart = (name) =>
  accessor(
    (link) => Reflect.get(urlOf(link) ?? { protocol: ':' }, name) ?? '',
    (link, value) => {
      const url = urlOf(link);
      if (url && Reflect.set(url, name, value)) link.href = url.href;
    },
  );

const relList = view(
  (link) => new DOMTokenList(link, 'rel'),
  (link, value) => (link.rel = value),
);

const PARTS = 'origin protocol username password host hostname port pathname search hash';

exports.HTMLAreaElement = {
  ...Object.fromEntries(PARTS.split(' ').map((name) => [name, urlPart(name)])),
  toString: method((link) => link.href),
  relList,
};
exports.HTMLAnchorElement = { ...exports.HTMLAreaElement, text: textContent };
exports.HTMLLinkElement = {
  relList,
  sheet: accessor((link) => require('./style/sheets').sheetOf(link)),
};
