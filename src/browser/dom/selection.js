'use strict';
// Range and Selection. A range marks a place and reads it: it does not change the tree, or follow
// the tree's changes. The user selects nothing outside a field.

const { missingApi } = require('../../agent/errors');
const { DOMException } = require('../../web/dom_exception');
const { parseFragment } = require('./dom_binding');

/** @typedef {[node: Node, offset: number]} Point */

const { document, Node, NodeFilter } = /** @type {any} */ (globalThis);

/** @param {Node} node */
const sizeOf = (node) => node.data?.length ?? node.childNodes.length;
/** @param {Node} node */
const indexOf = (node) => Array.prototype.indexOf.call(node.parentNode.childNodes, node);

/** @param {Node} node @param {number} offset @returns {Point} */
function pointAt(node, offset) {
  if (offset >>> 0 <= sizeOf(node)) return [node, offset >>> 0];
  throw new DOMException(`The offset ${offset} is beyond the node's length.`, 'IndexSizeError');
}

/** @param {Point} point @param {Point} other @returns {boolean} */
function isAfter([node, offset], [other, otherOffset]) {
  if (node === other) return offset > otherOffset;
  if (other.contains(node)) return !isAfter([other, otherOffset], [node, offset]);
  if (!node.contains(other)) {
    return !(node.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
  }
  while (other.parentNode !== node) other = other.parentNode;
  return offset > indexOf(other);
}

class Range {
  /** @type {Point} */
  #start = [document, 0];
  #end = this.#start;

  get startContainer() {
    return this.#start[0];
  }

  get startOffset() {
    return this.#start[1];
  }

  get endContainer() {
    return this.#end[0];
  }

  get endOffset() {
    return this.#end[1];
  }

  get collapsed() {
    return !isAfter(this.#end, this.#start);
  }

  get commonAncestorContainer() {
    let node = this.startContainer;
    while (node.parentNode && !node.contains(this.endContainer)) node = node.parentNode;
    return node;
  }

  #isInOrder() {
    const isInOneTree = this.startContainer.getRootNode() === this.endContainer.getRootNode();
    return isInOneTree && !isAfter(this.#start, this.#end);
  }

  /** @param {Node} node @param {number} offset */
  setStart(node, offset) {
    this.#start = pointAt(node, offset);
    if (!this.#isInOrder()) this.collapse(true);
  }

  /** @param {Node} node @param {number} offset */
  setEnd(node, offset) {
    this.#end = pointAt(node, offset);
    if (!this.#isInOrder()) this.collapse(false);
  }

  collapse(toStart = false) {
    this.#start = this.#end = toStart ? this.#start : this.#end;
  }

  /** @param {Node} node */
  selectNode(node) {
    this.#start = [node.parentNode, indexOf(node)];
    this.#end = [node.parentNode, this.startOffset + 1];
  }

  /** @param {Node} node */
  selectNodeContents(node) {
    this.#start = [node, 0];
    this.#end = [node, sizeOf(node)];
  }

  /** @param {string} html */
  createContextualFragment(html) {
    return parseFragment(this.startContainer, `${html}`, true);
  }

  toString() {
    const walker = document.createTreeWalker(this.commonAncestorContainer, NodeFilter.SHOW_TEXT);
    let text = '';
    for (let node = walker.root; node; node = walker.nextNode()) {
      if (node.nodeType !== Node.TEXT_NODE || isAfter([node, 0], this.#end)) continue;
      if (isAfter(this.#start, [node, sizeOf(node)])) continue;
      const start = node === this.startContainer ? this.startOffset : 0;
      text += node.data.slice(start, node === this.endContainer ? this.endOffset : Infinity);
    }
    return text;
  }
}

const MISSING = 'cloneContents deleteContents extractContents insertNode surroundContents';
for (const name of MISSING.split(' ')) {
  Reflect.set(Range.prototype, name, () => {
    throw missingApi(`Range.${name}`);
  });
}

class Selection {
  /** @type {Range | undefined} */
  #range;

  get anchorNode() {
    return this.#range?.startContainer ?? null;
  }

  get anchorOffset() {
    return this.#range?.startOffset ?? 0;
  }

  get focusNode() {
    return this.#range?.endContainer ?? null;
  }

  get focusOffset() {
    return this.#range?.endOffset ?? 0;
  }

  get isCollapsed() {
    return this.#range?.collapsed ?? true;
  }

  get rangeCount() {
    return this.#range ? 1 : 0;
  }

  /** @param {number} index */
  getRangeAt(index) {
    if (index < this.rangeCount) return this.#range;
    throw new DOMException(`${index} is not a valid index.`, 'IndexSizeError');
  }

  /** @param {Range} range */
  addRange(range) {
    this.#range ??= range;
  }

  removeAllRanges() {
    this.#range = undefined;
  }

  /** @param {Node} node */
  selectAllChildren(node) {
    this.#range = new Range();
    this.#range.selectNodeContents(node);
  }

  toString() {
    return `${this.#range ?? ''}`;
  }
}

const selection = new Selection();

module.exports = { Range, Selection, getSelection: () => selection };
