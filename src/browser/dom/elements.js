'use strict';
// The scripted members of elements, other than those that have a file of their own.

const { DOMException } = require('../../web/dom_exception');
const binding = require('./dom_binding');
const { accessor, method, missing, reflect, textContent, view } = require('./scripted');
const { DOMTokenList, makeDataset } = require('./views');

const ELEMENT_NODE = 1;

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

/** @param {string} name of a handler that a body passes on to its window */
const windowHandler = (name) =>
  accessor(
    (body) => body.ownerDocument.defaultView?.[name] ?? null,
    (body, handler) => Reflect.set(body.ownerDocument.defaultView ?? {}, name, handler),
  );

exports.Element = {
  classList: view(
    (element) => new DOMTokenList(element, 'class'),
    (element, value) => element.setAttribute('class', value),
  ),
  insertAdjacentElement: method((element, position, node) =>
    insertAdjacent(element, position, () => node),
  ),
  insertAdjacentText: method((element, position, text) => {
    insertAdjacent(element, position, () => `${text}`);
  }),
  insertAdjacentHTML: method((element, position, html) => {
    insertAdjacent(element, position, (parent) => binding.parseFragment(parent, `${html}`));
  }),
};

const IN_TAB_ORDER = 'a, area, button, iframe, input, select, textarea, details > summary';

const styled = {
  dataset: view(makeDataset),
  style: view(
    (element) => require('./style/declarations').inlineStyleOf(element),
    (element, value) => (element.style.cssText = value),
  ),
  tabIndex: reflect('tabindex', (text, element) => {
    const index = Number.parseInt(text ?? '', 10);
    if (!Number.isNaN(index)) return index;
    return element.matches(IN_TAB_ORDER) ? 0 : -1;
  }),
};

/** @param {string | null} text */
const editability = (text) =>
  /^(true|false|plaintext-only|)$/
    .exec(text?.toLowerCase() ?? 'inherit')?.[0]
    .replace(/^$/, 'true');

/** @param {Element | null} element */
function isEditable(element) {
  for (; element; element = element.parentElement) {
    const state = editability(element.getAttribute('contenteditable'));
    if (state) return state !== 'false';
  }
  return false;
}

/** An attribute that says "true" or "false". @param {string} name @param {string} byDefault */
const reflectSwitch = (name, byDefault) =>
  accessor(
    (element) => element.matches(`[${name}=true i], :is(${byDefault}):not([${name}=false i])`),
    (element, on) => element.setAttribute(name, Boolean(on)),
  );

exports.HTMLElement = {
  ...styled,
  innerText: accessor(
    (element) => require('./inner_text').innerTextOf(element),
    (element, text) => require('./inner_text').setInnerText(element, text),
  ),
  contentEditable: accessor(
    (element) => editability(element.getAttribute('contenteditable')) ?? 'inherit',
    (element, value) =>
      value === 'inherit'
        ? element.removeAttribute('contenteditable')
        : element.setAttribute('contenteditable', value),
  ),
  isContentEditable: accessor(isEditable),
  draggable: reflectSwitch('draggable', 'img, a[href]'),
  spellcheck: reflectSwitch('spellcheck', '*'),
  attachInternals: missing('HTMLElement.attachInternals'),
};

/** SVG's SVGAnimatedString. @param {string[]} names of the attribute, the preferred one first */
const animatedString = (...names) =>
  view((element) => {
    const read = () => element.getAttribute(names.find((name) => element.hasAttribute(name))) ?? '';
    const text = accessor(read, (_, value) => element.setAttribute(names[0], value));
    const tag = { value: 'SVGAnimatedString' };
    const members = { baseVal: text, animVal: accessor(read), [Symbol.toStringTag]: tag };
    return Object.create(Object.prototype, members);
  });

exports.MathMLElement = styled;
exports.SVGElement = {
  ...styled,
  className: animatedString('class'),
  ownerSVGElement: accessor((element) => element.parentElement?.closest('svg') ?? null),
};
exports.SVGGraphicsElement = { getBBox: missing('SVGGraphicsElement.getBBox') };
exports.SVGUseElement = { href: animatedString('href', 'xlink:href') };
exports.SVGAElement = exports.SVGImageElement = exports.SVGUseElement;

exports.HTMLBodyElement = Object.fromEntries(
  binding.HANDLERS_OF_BODY.split(' ').map((name) => [name, windowHandler(name)]),
);
exports.HTMLFrameSetElement = exports.HTMLBodyElement;

exports.HTMLScriptElement = {
  text: textContent,
  async: accessor(
    (script) => binding.isForcedAsync(script) || script.hasAttribute('async'),
    (script, value) => {
      binding.followAsyncAttribute(script);
      script.toggleAttribute('async', Boolean(value));
    },
  ),
};

/** @param {Element} slot @param {{ flatten?: boolean }} [options] @returns {Node[]} */
function assignedNodes(slot, options) {
  const nodes = binding.assignedNodes(slot);
  if (!options?.flatten) return nodes;
  return (nodes.length > 0 ? nodes : [...slot.childNodes]).flatMap((node) => {
    if (node.localName === 'slot' && node.getRootNode().host) return assignedNodes(node, options);
    return node.assignedSlot === undefined ? [] : [node];
  });
}

exports.HTMLSlotElement = {
  assignedNodes: method(assignedNodes),
  assignedElements: method((slot, options) =>
    assignedNodes(slot, options).filter((node) => node.nodeType === ELEMENT_NODE),
  ),
};

exports.HTMLImageElement = {
  complete: accessor((image) => !image.getAttribute('src') || !binding.isLoading(image)),
};
exports.HTMLTitleElement = { text: textContent };
exports.HTMLTemplateElement = { content: accessor(binding.heldBy) };
exports.HTMLCanvasElement = { getContext: missing('HTMLCanvasElement.getContext') };
exports.HTMLMediaElement = Object.fromEntries(
  ['play', 'pause', 'load'].map((name) => [name, missing(`HTMLMediaElement.${name}`)]),
);

/** `new Image()`, which may also be given a size. @param {unknown[]} size */
function Image(...size) {
  const image = Reflect.get(globalThis, 'document').createElement('img');
  size.slice(0, 2).forEach((pixels, axis) => image.setAttribute(axis ? 'height' : 'width', pixels));
  return image;
}
Image.prototype = Reflect.get(globalThis, 'HTMLImageElement').prototype;
exports.Image = Image;
