'use strict';
// The scripted members of Node, the text nodes and Document; and DOMParser.

const { DOMException } = require('../../web/dom_exception');
const { pageUrl, parseDocument } = require('./dom_binding');
const { accessor, method, missing, view } = require('./scripted');

const TEXT_NODE = 3;
const DOCTYPE_NODE = 10;

/** @param {Node} root */
function normalize(root) {
  const parents = [root];
  for (const parent of parents) {
    /** @type {any} */
    let text;
    for (const child of [...parent.childNodes]) {
      if (child.nodeType !== TEXT_NODE) {
        text = undefined;
        parents.push(child);
      } else if (text || !child.nodeValue) {
        if (child.nodeValue) text.data += child.nodeValue;
        child.remove();
      } else {
        text = child;
      }
    }
  }
}

/** @param {CharacterData} node @param {number} offset */
function checkOffset(node, offset) {
  if (offset >>> 0 <= node.data.length) return offset >>> 0;
  throw new DOMException(`The offset ${offset} is beyond the node's length.`, 'IndexSizeError');
}

/** @param {CharacterData} node @param {number} offset @param {number} count @param {string} text */
function replaceData(node, offset, count, text) {
  const start = checkOffset(node, offset);
  node.data = `${node.data.slice(0, start)}${text}${node.data.slice(start + (count >>> 0))}`;
}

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

/** Its elements are HTML's, whatever the namespace. @param {unknown} _namespace @param {string} [root] */
function createDocument(_namespace, root) {
  const document = parseDocument('');
  document.replaceChildren(...(root ? [document.createElement(root)] : []));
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

exports.Node = {
  hasChildNodes: method((node) => node.firstChild !== null),
  isSameNode: method((node, other) => node === other),
  normalize: method(normalize),
  getRootNode: method((node) => {
    while (node.parentNode) node = node.parentNode;
    return node;
  }),
};

exports.CharacterData = {
  length: accessor((node) => node.data.length),
  substringData: method((node, offset, count) =>
    node.data.substr(checkOffset(node, offset), count >>> 0),
  ),
  replaceData: method(replaceData),
  appendData: method((node, text) => replaceData(node, node.data.length, 0, text)),
  insertData: method((node, offset, text) => replaceData(node, offset, 0, text)),
  deleteData: method((node, offset, count) => replaceData(node, offset, count, '')),
};

exports.Text = {
  splitText: method((node, offset) => {
    const rest = node.ownerDocument.createTextNode(node.data.slice(checkOffset(node, offset)));
    replaceData(node, offset, rest.data.length, '');
    node.after(rest);
    return rest;
  }),
};

exports.Document = {
  title: accessor(
    (document) => document.querySelector('title')?.textContent.trim().replace(/\s+/g, ' ') ?? '',
    setTitle,
  ),
  URL: accessor((document) => (document.defaultView ? pageUrl() : 'about:blank')),
  location: accessor(
    (document) => document.defaultView?.location ?? null,
    (document, url) => (document.location.href = url),
  ),
  doctype: accessor(
    (document) => [...document.childNodes].find((node) => node.nodeType === DOCTYPE_NODE) ?? null,
  ),
  forms: view((document) => document.getElementsByTagName('form')),
  scripts: view((document) => document.getElementsByTagName('script')),
  hidden: accessor(() => false),
  hasFocus: method((document) => document.defaultView !== null),
  visibilityState: accessor(() => 'visible'),
  implementation: view(() => ({ createDocument, createHTMLDocument, hasFeature: () => true })),
  getElementsByName: method((document, name) =>
    document.querySelectorAll(`[name="${`${name}`.replace(/["\\]/g, '\\$&')}"]`),
  ),
  importNode: method((document, node, deep) => document.adoptNode(node.cloneNode(deep))),
  write: missing('document.write'),
  writeln: missing('document.writeln'),
  createRange: missing('document.createRange'),
  createTreeWalker: missing('document.createTreeWalker'),
};
