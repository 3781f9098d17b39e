'use strict';
// `innerText`: an element's text as it would be shown.

const { isRendered } = require('./dom_binding');
const { computedValue } = require('./style/computed');

const TEXT_NODE = 3;

/** What goes around an element's text: so many line breaks, at the least. @param {Element} element @param {string} display */
function breaksAround(element, display) {
  if (element.localName === 'p') return 2;
  return /^(inline|contents|table-(cell|.*group)|ruby)/.test(display) ? 0 : 1;
}

/** @param {Element} root */
function innerTextOf(root) {
  if (!isRendered(root)) return root.textContent;
  let text = '';
  let breaks = 0;
  let space = false;
  /** @param {string} shown */
  function add(shown) {
    if (text && breaks) text += '\n'.repeat(breaks);
    else if (space && /[^\n\t]$/.test(text) && /^[^\n\t]/.test(shown)) text += ' ';
    text += shown;
    [breaks, space] = [0, false];
  }
  /** @param {Node} node */
  function addText({ data, parentNode }) {
    if (computedValue(parentNode, 'visibility') !== 'visible') return;
    const keepsSpaces = computedValue(parentNode, 'white-space').startsWith('pre');
    for (const [run] of keepsSpaces ? [[data]] : data.matchAll(/[ \t\n\f\r]+|[^ \t\n\f\r]+/g)) {
      if (!keepsSpaces && /^[ \t\n\f\r]/.test(run)) space = true;
      else if (run) add(run);
    }
  }

  /** Nodes to visit, and what to put after an element's children. @type {any[]} */
  const pending = [...root.childNodes].reverse();
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === 'number') breaks = Math.max(breaks, next);
    else if (typeof next === 'string') add(next);
    else if (next.nodeType === TEXT_NODE) addText(next);
    else if (next.localName === 'br') add('\n');
    else if (next.localName && next.localName !== 'textarea' && isRendered(next)) {
      const display = computedValue(next, 'display');
      breaks = Math.max(breaks, breaksAround(next, display));
      const endsCell = display === 'table-cell' && next.nextElementSibling;
      pending.push(endsCell ? '\t' : breaksAround(next, display));
      for (let child = next.lastChild; child; child = child.previousSibling) pending.push(child);
    }
  }
  return text;
}

/** @param {Element} element @param {unknown} text */
function setInnerText(element, text) {
  const lines = `${text === null ? '' : text}`.split(/\r\n?|\n/);
  const nodes = lines.flatMap((line) => [element.ownerDocument.createElement('br'), line]);
  element.replaceChildren(...nodes.slice(1).filter(Boolean));
}

module.exports = { innerTextOf, setInnerText };
