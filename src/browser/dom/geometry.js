'use strict';
// Sizes, places and scrolling. Nothing is laid out, so every element is an empty box at the origin.

const { write } = require('../../agent/agent_binding');
const { isRendered } = require('./dom_binding');
const { accessor, method } = require('./scripted');

class DOMRect {
  constructor(x = 0, y = 0, width = 0, height = 0) {
    const [left, right] = [x, x + width].sort((a, b) => a - b);
    const [top, bottom] = [y, y + height].sort((a, b) => a - b);
    Object.assign(this, { x, y, width, height, top, right, bottom, left });
  }

  toJSON() {
    return { ...this };
  }
}

let hasWarned = false;

function measure() {
  if (!hasWarned) write(2, 'gyre: the page measured an element; with no layout, all sizes are 0\n');
  hasWarned = true;
  return new DOMRect();
}

/** @param {Element} element @param {Record<string, unknown>} [options] */
function checkVisibility(element, options = {}) {
  const { computedValue } = require('./style/computed');
  /** @param {string} name @param {string} value */
  const is = (name, value) => computedValue(element, name) === value;
  if ((options.visibilityProperty || options.checkVisibilityCSS) && !is('visibility', 'visible')) {
    return false;
  }
  if ((options.opacityProperty || options.checkOpacity) && is('opacity', '0')) return false;
  return isRendered(element) && !is('display', 'contents');
}

/** @param {string} names @param {PropertyDescriptor} member */
const each = (names, member) => Object.fromEntries(names.split(' ').map((name) => [name, member]));
const zero = () => 0;
const stay = () => {};

exports.DOMRect = DOMRect;

exports.Element = {
  ...each('clientWidth clientHeight clientTop clientLeft scrollWidth scrollHeight', accessor(zero)),
  ...each('scrollTop scrollLeft', accessor(zero, stay)),
  ...each('scrollIntoView scrollTo scrollBy scroll', method(stay)),
  checkVisibility: method(checkVisibility),
  getBoundingClientRect: method(measure),
  // Scripts count these to learn whether an element is shown.
  getClientRects: method((element) => (checkVisibility(element) ? [new DOMRect()] : [])),
};

exports.HTMLElement = {
  ...each('offsetWidth offsetHeight offsetTop offsetLeft', accessor(zero)),
  offsetParent: accessor((element) => {
    const { computedValue } = require('./style/computed');
    if (element.matches('html, body') || !isRendered(element)) return null;
    if (computedValue(element, 'position') === 'fixed') return null;
    do element = element.parentElement;
    while (
      element?.matches(':not(body, table, td, th)') &&
      computedValue(element, 'position') === 'static'
    );
    return element;
  }),
};
