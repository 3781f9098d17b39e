'use strict';
// The scripted members of Node and of the nodes that hold text.

const { DOMException } = require('../../web/dom_exception');
const { baseUrl } = require('./dom_binding');
const { accessor, method } = require('./scripted');

/** @type {Record<string, number>} */
const Node = Reflect.get(globalThis, 'Node');
const { TEXT_NODE } = Node;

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

/** @param {Node} node @param {{ composed?: boolean }} [options] @returns {Node} */
function rootOf(node, options) {
  for (;;) {
    while (node.parentNode) node = node.parentNode;
    if (!options?.composed || node.nodeType !== Node.DOCUMENT_FRAGMENT_NODE || !node.host) break;
    node = node.host;
  }
  return node;
}

/** From its root down to itself. @param {Node} node */
function lineOf(node) {
  const line = [];
  for (; node; node = node.parentNode) line.push(node);
  return line.reverse();
}

/** Where `other` is, seen from `node`. @param {Node} node @param {Node} other */
function comparePositions(node, other) {
  const { DOCUMENT_POSITION_PRECEDING: BEFORE, DOCUMENT_POSITION_FOLLOWING: AFTER } = Node;
  if (node === other) return 0;
  const [own, others] = [lineOf(node), lineOf(other)];
  const fork = own.findIndex((ancestor, depth) => ancestor !== others[depth]);
  if (fork === 0) {
    const apart = Node.DOCUMENT_POSITION_DISCONNECTED;
    return apart | Node.DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC | AFTER;
  }
  if (fork === -1) return Node.DOCUMENT_POSITION_CONTAINED_BY | AFTER;
  if (fork === others.length) return Node.DOCUMENT_POSITION_CONTAINS | BEFORE;
  // Going both ways keeps it quick for neighbours, which is what a sort mostly asks about.
  let [next, previous] = [own[fork], own[fork]];
  while (next && previous && next !== others[fork] && previous !== others[fork]) {
    [next, previous] = [next.nextSibling, previous.previousSibling];
  }
  return next === others[fork] || !previous ? AFTER : BEFORE;
}

/** All but its children. @param {Node} node */
function describe(node) {
  /** @type {string[]} */
  const names = node.getAttributeNames?.().sort() ?? [];
  const attributes = names.map((name) => [name, node.getAttribute(name)]);
  const { nodeName, nodeValue, namespaceURI, childNodes } = node;
  return JSON.stringify([nodeName, nodeValue, namespaceURI, childNodes.length, attributes]);
}

/** @param {Node} node @param {Node | null} other */
function areEqual(node, other) {
  const pairs = [[node, other]];
  for (const [a, b] of pairs) {
    if (!a || !b || describe(a) !== describe(b)) return false;
    for (let i = 0; i < a.childNodes.length; i++) pairs.push([a.childNodes[i], b.childNodes[i]]);
  }
  return true;
}

/** @param {CharacterData} node */
function wholeText(node) {
  let text = '';
  while (node.previousSibling?.nodeType === TEXT_NODE) node = node.previousSibling;
  for (; node?.nodeType === TEXT_NODE; node = node.nextSibling) text += node.data;
  return text;
}

exports.Node = {
  baseURI: accessor((node) => {
    const { defaultView, URL } = node.ownerDocument ?? node;
    return defaultView ? baseUrl() : URL;
  }),
  hasChildNodes: method((node) => node.firstChild !== null),
  isSameNode: method((node, other) => node === other),
  isEqualNode: method(areEqual),
  compareDocumentPosition: method(comparePositions),
  normalize: method(normalize),
  getRootNode: method(rootOf),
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
  wholeText: accessor(wholeText),
  splitText: method((node, offset) => {
    const rest = node.ownerDocument.createTextNode(node.data.slice(checkOffset(node, offset)));
    replaceData(node, offset, rest.data.length, '');
    node.after(rest);
    return rest;
  }),
};
