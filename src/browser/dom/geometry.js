'use strict';
// Sizes, places and scrolling. Nothing is laid out, so every element that is rendered is one pixel
// at the origin: scripts take a size of 0 to mean that it is hidden.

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

/** @param {Element} element */
const sizeOf = (element) => Number(checkVisibility(element));
/** @param {Element} element */
const boxOf = (element) => new DOMRect(0, 0, sizeOf(element), sizeOf(element));

/** @param {Element} element */
function measure(element) {
  if (!hasWarned) write(2, 'gyre: the page measured an element; with no layout, each is 1 by 1\n');
  hasWarned = true;
  return boxOf(element);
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
  ...each('clientWidth clientHeight scrollWidth scrollHeight', accessor(sizeOf)),
  ...each('clientTop clientLeft', accessor(zero)),
  ...each('scrollTop scrollLeft', accessor(zero, stay)),
  ...each('scrollIntoView scrollTo scrollBy scroll', method(stay)),
  checkVisibility: method(checkVisibility),
  getBoundingClientRect: method(measure),
  getClientRects: method((element) => (checkVisibility(element) ? [boxOf(element)] : [])),
};

exports.HTMLElement = {
  ...each('offsetWidth offsetHeight', accessor(sizeOf)),
  ...each('offsetTop offsetLeft', accessor(zero)),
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
