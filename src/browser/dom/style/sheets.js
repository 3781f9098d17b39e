'use strict';
// CSSStyleSheet. Each keeps its text in an element, where rules.c reads it.

const { DOMException } = require('../../../web/dom_exception');
const { createPlainElement, heldBy } = require('../dom_binding');
const { accessor, onceEach } = require('../scripted');
const { adoptSheets, partsOf, setSheetText } = require('./style_binding');

/** @param {string} text */
const rulesOf = (text) =>
  partsOf(text).map(([head, block]) => ({
    cssText: block === undefined ? `${head};` : `${head} { ${block.trim()} }`,
    selectorText: head.startsWith('@') ? undefined : head,
  }));

/** A sheet's owner, or for one that a script has constructed a <style> of its own. */
const holderOf = onceEach((sheet) => sheet.ownerNode ?? createPlainElement('style'));

class CSSStyleSheet {
  /** @type {{ cssText: string }[]} */
  cssRules = [];
  /** @type {Element | null} */
  ownerNode = null;
  #disabled = false;

  get disabled() {
    return this.#disabled;
  }

  set disabled(disabled) {
    this.#disabled = Boolean(disabled);
    this.#splice(0, 0, []);
  }

  /** @param {number} index @param {number} count @param {{ cssText: string }[]} added */
  #splice(index, count, added) {
    const rules = this.cssRules;
    if (index < 0 || index + count > rules.length) {
      throw new DOMException(`The index ${index} is out of range.`, 'IndexSizeError');
    }
    // Libraries append rules by the thousand.
    const [holder, appends] = [holderOf(this), index === rules.length && added.length > 0];
    const kept = appends ? heldBy(holder) : undefined;
    rules.splice(index, count, ...added);
    const text = (kept === undefined ? rules : added).map((rule) => rule.cssText).join('');
    setSheetText(holder, this.#disabled ? '' : (kept ?? '') + text);
    return index;
  }

  /** @param {string} text */
  insertRule(text, index = 0) {
    const rules = rulesOf(text);
    if (rules.length === 1) return this.#splice(index, 0, rules);
    throw new DOMException(`Failed to parse the rule '${text}'.`, 'SyntaxError');
  }

  /** @param {number} index */
  deleteRule(index) {
    this.#splice(index, 1, []);
  }

  /** @param {string} text */
  replaceSync(text) {
    this.#splice(0, this.cssRules.length, rulesOf(text));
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
  const [last, text] = [lastRead(element), element.textContent];
  const source = element.localName === 'link' ? heldBy(element) : text;
  if (!element.isConnected || source === undefined) return null;
  if (!last.sheet || last.text !== text) {
    last.text = text;
    last.sheet = Object.assign(new CSSStyleSheet(), {
      ownerNode: element,
      cssRules: rulesOf(source),
    });
  }
  return last.sheet;
}

/** An array whose changes are passed on. */
const adoptedSheets = onceEach(
  (root) =>
    new Proxy(/** @type {CSSStyleSheet[]} */ ([]), {
      set(sheets, key, value) {
        Reflect.set(sheets, key, value);
        adoptSheets(root, ...sheets.map(holderOf));
        return true;
      },
    }),
);

const rootMembers = {
  styleSheets: accessor((root) =>
    [...root.querySelectorAll('style, link')].flatMap((element) => sheetOf(element) ?? []),
  ),
  adoptedStyleSheets: accessor(adoptedSheets, (root, sheets) =>
    adoptedSheets(root).splice(0, Infinity, ...sheets),
  ),
};

module.exports = {
  CSSStyleSheet,
  sheetOf,
  Document: rootMembers,
  ShadowRoot: rootMembers,
  HTMLStyleElement: { sheet: accessor(sheetOf) },
};
