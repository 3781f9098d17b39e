'use strict';
// NodeIterator: a place between two nodes, which outlasts the removal of the node that it is at.

const { document, NodeFilter } = /** @type {any} */ (globalThis);

class NodeIterator {
  #walker;
  #isBefore = true;
  /** @type {Node} */
  #reference;
  /** The previous sibling and the parent of the reference and of each ancestor, when it was reached. @type {Node[]} */
  #landmarks = [];

  /** @param {Node} root @param {number} [whatToShow] @param {any} [filter] */
  constructor(root, whatToShow = NodeFilter.SHOW_ALL, filter = null) {
    this.#walker = document.createTreeWalker(root);
    this.#reference = root;
    this.root = root;
    this.whatToShow = whatToShow >>> 0;
    this.filter = filter;
  }

  get referenceNode() {
    const landmarks = this.#landmarks;
    if (this.root.contains(this.#reference)) return this.#reference;
    let node = landmarks.find((each) => this.root.contains(each)) ?? this.root;
    if (landmarks.indexOf(node) % 2 === 0) while (node.lastChild) node = node.lastChild;
    this.#isBefore = false;
    return (this.#reference = node);
  }

  get pointerBeforeReferenceNode() {
    return this.referenceNode && this.#isBefore;
  }

  /** @param {Node} node */
  #accepts(node) {
    if (!(this.whatToShow & (1 << (node.nodeType - 1)))) return false;
    const { filter } = this;
    if (!filter) return true;
    const verdict = typeof filter === 'function' ? filter(node) : filter.acceptNode(node);
    return Number(verdict) === NodeFilter.FILTER_ACCEPT;
  }

  /** @param {'nextNode' | 'previousNode'} way */
  #move(way) {
    const goesBack = way === 'previousNode';
    /** @type {Node | null} */
    let node = (this.#walker.currentNode = this.referenceNode);
    if (this.#isBefore === goesBack) node = this.#walker[way]();
    while (node && !this.#accepts(node)) node = this.#walker[way]();
    if (!node) return null;
    [this.#reference, this.#isBefore, this.#landmarks] = [node, goesBack, []];
    for (let inner = node; inner !== this.root && inner.parentNode; inner = inner.parentNode) {
      this.#landmarks.push(inner.previousSibling, inner.parentNode);
    }
    return node;
  }

  nextNode() {
    return this.#move('nextNode');
  }

  previousNode() {
    return this.#move('previousNode');
  }

  detach() {}
}

module.exports = { NodeIterator };
