'use strict';
// getComputedStyle(), as far as it needs no layout: declared, inherited and default values.

const { flatParent, heldBy } = require('../dom_binding');
const { CSSStyleDeclaration } = require('./declarations');
const { defaultDisplay, findDeclared } = require('./style_binding');
const { compute, partOf, settersOf, spell } = require('./values');

const INHERITED =
  /^(--|color$|cursor|direction|font|letter-spacing|line-height|pointer-events|text-(align|transform)|visibility|white-space)/;

/** The properties that have each initial value. */
const INITIAL = Object.entries({
  auto: 'width height top right bottom left z-index cursor pointer-events',
  none: 'animation float transform max-width max-height text-transform background-image',
  normal: 'font-style font-weight letter-spacing line-height white-space',
  visible: 'visibility overflow',
  '0px':
    'margin padding min-width min-height border-top-width border-right-width border-bottom-width border-left-width',
  all: 'transition',
  1: 'opacity',
  '16px': 'font-size',
  black: 'color',
  transparent: 'background-color',
  static: 'position',
  start: 'text-align',
  ltr: 'direction',
  'content-box': 'box-sizing',
});

/** @param {string} name */
function initialValue(name) {
  for (const setter of settersOf(name)) {
    const value = INITIAL.find(([, names]) => names.split(' ').includes(setter))?.[0];
    if (value) return partOf(name, setter, value) ?? '';
  }
  return '';
}

/** `undefined` if nothing declares it. @param {Element} element @param {string} name */
function cascadedValue(element, name) {
  const declared = findDeclared(element, name, settersOf(name).at(-2));
  return declared && partOf(name, ...declared);
}

/** What the browser's own style sheet says. @param {Element} element @param {string} name */
function defaultValue(element, name) {
  if (name === 'display') return defaultDisplay(element);
  if (name === 'white-space' && element.localName === 'pre') return 'pre';
  return name === 'font-weight' && /^(b|strong|th|h\d)$/.test(element.localName)
    ? 'bold'
    : undefined;
}

/** Floats, positioned boxes and the items of a flex or grid box are blocks. @param {Element} element */
function isMadeBlock(element) {
  const parent = flatParent(element);
  return (
    /absolute|fixed|left|right/.test(
      `${cascadedValue(element, 'position')} ${cascadedValue(element, 'float')}`,
    ) ||
    (parent !== null && /flex|grid/.test(cascadedValue(parent, 'display') ?? ''))
  );
}

/** A custom property that refers to itself has no value. */
const DEPTH_LIMIT = 8;

/** @param {Element} element @param {string} name @returns {string} */
function computedValue(element, name, depth = 0) {
  /** @type {Element | null} */
  let source = element;
  let value;
  for (; source; source = flatParent(source)) {
    value = cascadedValue(source, name) ?? defaultValue(source, name) ?? 'unset';
    if (value !== 'inherit' && !(value === 'unset' && INHERITED.test(name))) break;
  }
  if (!source || !value || /^(initial|unset)$/.test(value))
    return compute(name, initialValue(name));
  if (name === 'display' && value.startsWith('inline') && isMadeBlock(element)) {
    return value.slice('inline-'.length) || 'block';
  }
  const declaring = source;
  const filled = value.replace(
    /var\(\s*(--[\w-]+)\s*(?:,\s*((?:[^()]|\([^()]*\))*))?\)/g,
    (_, variable, fallback = '') =>
      depth < DEPTH_LIMIT ? computedValue(declaring, variable, depth + 1) || fallback : '',
  );
  return compute(name, spell(name, filled) ?? initialValue(name));
}

/** An element has no style if it is not in the page, or if no slot takes it. @param {Element} element */
function isInFlatTree(element) {
  for (let parent; (parent = flatParent(element)); element = parent) {
    if (parent === element.parentNode && heldBy(parent)?.host) return false;
  }
  return element.isConnected;
}

/** @param {Element} element @param {string | null} [pseudo] */
function getComputedStyle(element, pseudo) {
  flatParent(element); // throws for anything else
  if (pseudo) throw require('../../../agent/errors').missingApi('The style of a pseudo-element');
  return new CSSStyleDeclaration({
    read: () => new Map(),
    lookUp: (name) => (isInFlatTree(element) ? computedValue(element, name) : ''),
  });
}

module.exports = { computedValue, getComputedStyle };
