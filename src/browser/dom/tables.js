'use strict';
// The scripted members of tables.

const { DOMException } = require('../../web/dom_exception');
const { ElementList } = require('./live_list');
const { accessor, method, view } = require('./scripted');

/** @param {Element} parent @param {string} selector @returns {Element[]} */
const childrenOf = (parent, selector) =>
  [...parent.children].filter((child) => child.matches(selector));

/** With the rows that are in none. @param {Element} table */
const sectionsOf = (table) =>
  ['thead', 'tbody, tr', 'tfoot'].flatMap((selector) => childrenOf(table, selector));

/** @param {Element} table */
const rowsOf = (table) =>
  sectionsOf(table).flatMap((child) =>
    child.localName === 'tr' ? [child] : childrenOf(child, 'tr'),
  );

/**
 * Puts a new element before the sibling at `index`, or else at the end of `parent`.
 * @type {(name: string, parent: Element, listSiblings: () => Element[], index?: number) => Element}
 */
function insertAt(name, parent, listSiblings, index = -1) {
  const siblings = index === -1 ? [] : [...listSiblings()];
  if (index < -1 || index > siblings.length) {
    throw new DOMException(`The index ${index} is out of range.`, 'IndexSizeError');
  }
  const next = siblings[index];
  return (next?.parentNode ?? parent).insertBefore(parent.ownerDocument.createElement(name), next);
}

/** Where its last row is, or else its first will be. @param {Element} table */
const lastSectionOf = (table) =>
  sectionsOf(table).findLast((section) => section.querySelector('tr')) ??
  childrenOf(table, 'tbody').at(-1) ??
  table.appendChild(table.ownerDocument.createElement('tbody'));

/** @param {ArrayLike<Element>} list @param {number} index */
function deleteAt(list, index) {
  if (index < -1 || index >= list.length) {
    throw new DOMException(`The index ${index} is out of range.`, 'IndexSizeError');
  }
  list[index === -1 ? list.length - 1 : index]?.remove();
}

/** @param {(element: Element) => Element[]} read */
const list = (read) => view((element) => new ElementList(() => read(element)));
/** @param {string} name */
const part = (name) => accessor((table) => childrenOf(table, name)[0] ?? null);
/** @param {Iterable<Element> | undefined} siblings @param {Element} element */
const indexIn = (siblings, element) => [...(siblings ?? [])].indexOf(element);

/** @param {Element} table @param {string} name @param {Node | null | undefined} before */
const addSection = (table, name, before) =>
  table.insertBefore(table.ownerDocument.createElement(name), before);

exports.HTMLTableElement = {
  caption: part('caption'),
  tHead: part('thead'),
  tFoot: part('tfoot'),
  rows: list(rowsOf),
  tBodies: list((table) => childrenOf(table, 'tbody')),
  createTBody: method((table) =>
    addSection(table, 'tbody', childrenOf(table, 'tbody').at(-1)?.nextSibling),
  ),
  createTHead: method((table) => table.tHead ?? addSection(table, 'thead', sectionsOf(table)[0])),
  createTFoot: method((table) => table.tFoot ?? addSection(table, 'tfoot', null)),
  createCaption: method((table) => table.caption ?? addSection(table, 'caption', table.firstChild)),
  deleteTHead: method((table) => void table.tHead?.remove()),
  deleteTFoot: method((table) => void table.tFoot?.remove()),
  deleteCaption: method((table) => void table.caption?.remove()),
  insertRow: method((table, index) =>
    insertAt('tr', lastSectionOf(table), () => table.rows, index),
  ),
  deleteRow: method((table, index) => deleteAt(table.rows, index)),
};

exports.HTMLTableSectionElement = {
  rows: list((section) => childrenOf(section, 'tr')),
  insertRow: method((section, index) => insertAt('tr', section, () => section.rows, index)),
  deleteRow: exports.HTMLTableElement.deleteRow,
};

exports.HTMLTableRowElement = {
  cells: list((row) => childrenOf(row, 'td, th')),
  rowIndex: accessor((row) => indexIn(row.closest('table')?.rows, row)),
  sectionRowIndex: accessor((row) => indexIn(row.parentNode?.rows, row)),
  insertCell: method((row, index) => insertAt('td', row, () => row.cells, index)),
  deleteCell: method((row, index) => deleteAt(row.cells, index)),
};

exports.HTMLTableCellElement = {
  cellIndex: accessor((cell) => indexIn(cell.parentNode?.cells, cell)),
};
