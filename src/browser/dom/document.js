'use strict';
// The scripted members of Document, and DOMParser.

const { pageEncoding, pageUrl, parseDocument } = require('./dom_binding');
const { accessor, collapseSpaces, method, missing, view } = require('./scripted');

const DOCTYPE_NODE = 10;

/** @param {Document} document @param {string} title */
function setTitle(document, title) {
  const element =
    document.querySelector('title') ?? document.head?.appendChild(document.createElement('title'));
  if (element) element.textContent = title;
}

/** @param {string} [title] */
function createHTMLDocument(title) {
  const document = parseDocument('<!doctype html>');
  if (title !== undefined) setTitle(document, title);
  return document;
}

/** @param {string | null} namespace @param {string} [root] */
function createDocument(namespace, root) {
  const document = parseDocument('');
  document.replaceChildren(...(root ? [document.createElementNS(namespace, root)] : []));
  return document;
}

class DOMParser {
  /** @param {string} text @param {string} type */
  parseFromString(text, type) {
    if (type === 'text/html') return parseDocument(`${text}`);
    throw require('../../agent/errors').missingApi(`DOMParser for ${type}`);
  }
}

exports.DOMParser = DOMParser;

const url = accessor((document) => (document.defaultView ? pageUrl() : 'about:blank'));
/** @param {string} name */
const elementsNamed = (name) => view((document) => document.getElementsByTagName(name));

exports.Document = {
  title: accessor(
    (document) => collapseSpaces(document.querySelector('title')?.textContent ?? ''),
    setTitle,
  ),
  dir: accessor(
    (document) => document.documentElement?.dir ?? '',
    (document, dir) => (document.documentElement.dir = dir),
  ),
  URL: url,
  documentURI: url,
  location: accessor(
    (document) => document.defaultView?.location ?? null,
    (document, href) => (document.location.href = href),
  ),
  referrer: accessor(() => ''),
  characterSet: accessor((document) => (document.defaultView ? pageEncoding() : 'UTF-8')),
  compatMode: accessor((document) => (document.doctype ? 'CSS1Compat' : 'BackCompat')),
  contentType: accessor(() => 'text/html'),
  doctype: accessor(
    (document) => [...document.childNodes].find((node) => node.nodeType === DOCTYPE_NODE) ?? null,
  ),
  forms: elementsNamed('form'),
  images: elementsNamed('img'),
  scripts: elementsNamed('script'),
  links: view((document) => {
    const { ElementList } = require('./live_list');
    return new ElementList(() => [...document.querySelectorAll(':any-link')]);
  }),
  scrollingElement: accessor((document) => document.documentElement),
  hidden: accessor(() => false),
  hasFocus: method((document) => document.defaultView !== null),
  visibilityState: accessor(() => 'visible'),
  implementation: view(() => ({ createDocument, createHTMLDocument, hasFeature: () => true })),
  getElementsByName: method((document, name) =>
    document.querySelectorAll(`[name="${`${name}`.replace(/["\\]/g, '\\$&')}"]`),
  ),
  createAttribute: method((_, name) => {
    const { Attr } = require('./attribute_nodes');
    return new Attr(`${name}`.toLowerCase());
  }),
  write: missing('document.write'),
  writeln: missing('document.writeln'),
  createRange: method(() => new (require('./selection').Range)()),
  createNodeIterator: method((_, root, whatToShow, filter) => {
    const { NodeIterator } = require('./node_iterator');
    return new NodeIterator(root, whatToShow, filter);
  }),
  getSelection: method((document) => document.defaultView?.getSelection() ?? null),
};
