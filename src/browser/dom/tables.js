'use strict';
// The scripted members of tables. Unlike a browser's, these lists do not follow later changes.

const { DOMException } = require('../../web/dom_exception');
const { accessor, method } = require('./scripted');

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
  const siblings = index === -1 ? [] : listSiblings();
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

exports.HTMLTableElement = {
  rows: accessor(rowsOf),
  tBodies: accessor((table) => childrenOf(table, 'tbody')),
  insertRow: method((table, index) =>
    insertAt('tr', lastSectionOf(table), () => table.rows, index),
  ),
};

exports.HTMLTableSectionElement = {
  rows: accessor((section) => childrenOf(section, 'tr')),
  insertRow: method((section, index) => insertAt('tr', section, () => section.rows, index)),
};

exports.HTMLTableRowElement = {
  cells: accessor((row) => childrenOf(row, 'td, th')),
  rowIndex: accessor((row) => row.closest('table')?.rows.indexOf(row) ?? -1),
  insertCell: method((row, index) => insertAt('td', row, () => row.cells, index)),
};

exports.HTMLTableCellElement = {
  cellIndex: accessor((cell) => cell.parentNode?.cells?.indexOf(cell) ?? -1),
};
