'use strict';
// The scripted members of elements, other than those of forms.

const { DOMException } = require('../../web/dom_exception');
const binding = require('./dom_binding');
const scripted = require('./scripted');
const { DOMTokenList, makeDataset, makeStyle } = require('./views');

const { accessor, method, missing, reflect, reflectFlag, setFlag, textContent, view } = scripted;

/** @type {Record<string, 'before' | 'prepend' | 'append' | 'after' | undefined>} */
const PLACES = {
  beforebegin: 'before',
  afterbegin: 'prepend',
  beforeend: 'append',
  afterend: 'after',
};

/**
 * @param {Element} element
 * @param {string} position
 * @param {(parent: Node) => Node | string} make
 */
function insertAdjacent(element, position, make) {
  const place = PLACES[`${position}`.toLowerCase()];
  if (!place) throw new DOMException(`'${position}' is not a valid position.`, 'SyntaxError');
  const parent = place === 'before' || place === 'after' ? element.parentNode : element;
  if (!parent) return null;
  const node = make(parent);
  element[place](node);
  return node;
}

/** @param {Element} element @param {string} name @param {boolean} [force] */
function toggleAttribute(element, name, force = !element.hasAttribute(name)) {
  if (Boolean(force) !== element.hasAttribute(name)) setFlag(element, name, force);
  return Boolean(force);
}

/** @param {string} name of the attribute */
const reflectUrl = (name) =>
  reflect(name, (text) => (text === null ? '' : (binding.resolveUrl(text) ?? text)));

/** @param {string} name of a handler that a body passes on to its window */
const windowHandler = (name) =>
  accessor(
    (body) => body.ownerDocument.defaultView?.[name] ?? null,
    (body, handler) => Reflect.set(body.ownerDocument.defaultView ?? {}, name, handler),
  );

/** Nothing is laid out, so every element measures and scrolls as one that is not rendered does. */
const noSize = accessor(() => 0);

exports.Element = {
  classList: view(
    (element) => new DOMTokenList(element),
    (element, value) => (element.className = value),
  ),
  style: view(makeStyle, (element, value) => (element.style.cssText = value)),
  attributes: accessor((/** @type {Element} */ element) =>
    element.getAttributeNames().map((name) => ({ name, value: element.getAttribute(name) })),
  ),
  hasAttributes: method((element) => element.getAttributeNames().length > 0),
  toggleAttribute: method(toggleAttribute),
  insertAdjacentElement: method((element, position, node) =>
    insertAdjacent(element, position, () => node),
  ),
  insertAdjacentText: method((element, position, text) => {
    insertAdjacent(element, position, () => `${text}`);
  }),
  insertAdjacentHTML: method((element, position, html) => {
    insertAdjacent(element, position, (parent) => binding.parseFragment(parent, `${html}`));
  }),
  clientWidth: noSize,
  clientHeight: noSize,
  scrollHeight: noSize,
  scrollIntoView: method(() => {}),
  animate: missing('Element.animate'),
  attachShadow: missing('Element.attachShadow'),
  getBoundingClientRect: missing('Element.getBoundingClientRect'),
};

exports.HTMLElement = {
  dataset: view(makeDataset),
  innerText: textContent,
  title: reflect('title'),
  lang: reflect('lang'),
  dir: reflect('dir'),
  hidden: reflectFlag('hidden'),
  tabIndex: reflect('tabindex', (text) => Number(text ?? -1)),
  offsetWidth: noSize,
  offsetHeight: noSize,
};

exports.HTMLBodyElement = Object.fromEntries(
  binding.handlersOfBody().map((name) => [name, windowHandler(name)]),
);
exports.HTMLFrameSetElement = exports.HTMLBodyElement;

exports.HTMLScriptElement = {
  src: reflectUrl('src'),
  type: reflect('type'),
  defer: reflectFlag('defer'),
  noModule: reflectFlag('nomodule'),
  text: textContent,
  async: accessor(
    (script) => binding.isForcedAsync(script) || script.hasAttribute('async'),
    (script, value) => {
      binding.followAsyncAttribute(script);
      setFlag(script, 'async', value);
    },
  ),
};

exports.HTMLAnchorElement = {
  href: reflectUrl('href'),
  hash: accessor((link) => /#.+/.exec(link.href)?.[0] ?? ''),
  target: reflect('target'),
};

exports.HTMLAreaElement = exports.HTMLAnchorElement;

exports.HTMLLinkElement = { href: reflectUrl('href'), rel: reflect('rel') };
exports.HTMLImageElement = { src: reflectUrl('src'), alt: reflect('alt') };
exports.HTMLTemplateElement = { content: accessor(binding.templateContent) };
exports.HTMLDetailsElement = { open: reflectFlag('open') };

/** `new Image()`, which may also be given a size. @param {unknown[]} size */
function Image(...size) {
  const image = Reflect.get(globalThis, 'document').createElement('img');
  size.slice(0, 2).forEach((pixels, axis) => image.setAttribute(axis ? 'height' : 'width', pixels));
  return image;
}
Image.prototype = Reflect.get(globalThis, 'HTMLImageElement').prototype;
exports.Image = Image;
