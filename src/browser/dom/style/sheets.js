'use strict';
// CSSStyleSheet, and which sheets a document or a shadow root has.

const { DOMException } = require('../../../web/dom_exception');
const { heldBy, noteSheetsChanged } = require('../dom_binding');
const { accessor, onceEach } = require('../scripted');
const { partsOf } = require('./syntax');

class CSSRule {
  /** @param {import('./syntax').Part} part */
  constructor({ head, block }) {
    this.cssText = block === undefined ? `${head};` : `${head} { ${block.trim()} }`;
    if (!head.startsWith('@')) this.selectorText = head;
  }
}

/** @param {string} text */
const rulesOf = (text) => partsOf(text).map((part) => new CSSRule(part));

class CSSStyleSheet {
  /** @type {CSSRule[]} */
  #rules = [];
  #disabled = false;
  /** @type {Element | null} */
  ownerNode = null;

  get cssRules() {
    return this.#rules;
  }

  get disabled() {
    return this.#disabled;
  }

  set disabled(disabled) {
    this.#disabled = Boolean(disabled);
    noteSheetsChanged();
  }

  /** @param {number} index @param {number} count @param {CSSRule[]} rules */
  #splice(index, count, rules) {
    if (index < 0 || index + count > this.#rules.length) {
      throw new DOMException(`The index ${index} is out of range.`, 'IndexSizeError');
    }
    this.#rules.splice(index, count, ...rules);
    noteSheetsChanged();
    return index;
  }

  /** @param {string} text */
  insertRule(text, index = 0) {
    const rules = rulesOf(`${text}`);
    if (rules.length === 1) return this.#splice(index, 0, rules);
    throw new DOMException(`Failed to parse the rule '${text}'.`, 'SyntaxError');
  }

  /** @param {number} index */
  deleteRule(index) {
    this.#splice(index, 1, []);
  }

  /** @param {string} text */
  replaceSync(text) {
    this.#splice(0, this.#rules.length, rulesOf(`${text}`));
  }

  /** @param {string} text */
  async replace(text) {
    this.replaceSync(text);
    return this;
  }
}

const lastRead = onceEach(() => ({ text: '', sheet: /** @type {any} */ (null) }));

/** Of a <style> or a <link>. @param {Element} element @returns {CSSStyleSheet | null} */
function sheetOf(element) {
  const text = element.localName === 'link' ? heldBy(element) : element.textContent;
  if (!element.isConnected || text === undefined) return null;
  const last = lastRead(element);
  if (!last.sheet || last.text !== text) {
    Object.assign(last, {
      text,
      sheet: Object.assign(new CSSStyleSheet(), { ownerNode: element }),
    });
    last.sheet.replaceSync(text);
  }
  return last.sheet;
}

/** @param {Node} root @returns {CSSStyleSheet[]} */
const ownSheets = (root) =>
  [...root.querySelectorAll('style, link:not([disabled])')].flatMap((each) => sheetOf(each) ?? []);

/** An array whose changes are noticed. */
const adoptedSheets = onceEach(
  () =>
    new Proxy(/** @type {CSSStyleSheet[]} */ ([]), {
      set(sheets, key, value) {
        noteSheetsChanged();
        return Reflect.set(sheets, key, value);
      },
    }),
);

const rootMembers = {
  styleSheets: accessor(ownSheets),
  adoptedStyleSheets: accessor(adoptedSheets, (root, sheets) =>
    adoptedSheets(root).splice(0, Infinity, ...sheets),
  ),
};

module.exports = {
  CSSStyleSheet,
  sheetOf,
  /** In the order in which they apply. @param {Node} root */
  sheetsOf: (root) => [...ownSheets(root), ...adoptedSheets(root)],
  Document: rootMembers,
  ShadowRoot: rootMembers,
  HTMLStyleElement: { sheet: accessor(sheetOf) },
};
