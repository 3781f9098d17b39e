// Elements are only ever made here, and strings only ever become text nodes. That is why nothing in
// a trace can turn into markup.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes those that are false or undefined are left out
 * @param {Child[]} children likewise
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @param {string} text with code in backticks */
export function prose(text) {
  return text.split('`').map((part, index) => (index % 2 ? html('code', {}, part) : part));
}

/** @param {string} id of an element of index.html */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Replaces what is in an element of index.html.
 * @param {string} id
 * @param {Child[]} children
 */
export function show(id, ...children) {
  byId(id).replaceChildren();
  fill(byId(id), {}, children);
}

/**
 * @param {string} selector
 * @param {ParentNode} root
 */
export function all(selector, root = document) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Brings a row into view, without moving the page as scrollIntoView() would.
 * @param {HTMLElement} view
 * @param {HTMLElement | undefined} row
 */
export function reveal(view, row) {
  if (!row) return;
  const top = row.offsetTop - view.scrollTop;
  const margin = view.clientHeight / 10;
  if (top < margin || top + row.offsetHeight > view.clientHeight - margin) {
    view.scrollTop = row.offsetTop - view.clientHeight / 3;
  }
}
