'use strict';
// The scripted members of <select> and <option>. select.c keeps which options are selected.

const { ElementList, itemsOf } = require('../live_list');
const { accessor, collapseSpaces, method, reflect, view } = require('../scripted');
const { controlMembers } = require('./validation');

const window = /** @type {any} */ (globalThis);

/** @type {WeakMap<object, any>} */
const selects = new WeakMap();

class HTMLOptionsCollection extends ElementList {
  /** @param {Element} select */
  constructor(select) {
    super(() => [...select.querySelectorAll('option')]);
    selects.set(this, select);
  }

  get length() {
    return itemsOf(this).length;
  }

  set length(length) {
    for (const option of itemsOf(this).slice(length)) option.remove();
    for (let count = this.length; count < length; count++) this.add(Option());
  }

  get selectedIndex() {
    return selects.get(this).selectedIndex;
  }

  set selectedIndex(index) {
    selects.get(this).selectedIndex = index;
  }

  /** @param {Element} option @param {Element | number | null} [before] */
  add(option, before) {
    const next = typeof before === 'number' ? this.item(before) : before;
    if (next) next.before(option);
    else selects.get(this).append(option);
  }

  /** @param {number} index */
  remove(index) {
    this.item(index)?.remove();
  }
}

exports.HTMLSelectElement = {
  ...controlMembers,
  type: accessor((select) => (select.multiple ? 'select-multiple' : 'select-one')),
  options: view((select) => new HTMLOptionsCollection(select)),
  selectedOptions: view(
    (select) => new ElementList(() => [...select.querySelectorAll('option:checked')], true),
  ),
  length: accessor(
    (select) => select.options.length,
    (select, length) => (select.options.length = length),
  ),
  item: method((select, index) => select.options.item(index)),
  add: method((select, option, before) => select.options.add(option, before)),
  remove: method((select, index) =>
    index === undefined
      ? window.Element.prototype.remove.call(select)
      : select.options.remove(index),
  ),
};

exports.HTMLDataListElement = { options: view((list) => list.getElementsByTagName('option')) };

exports.HTMLOptionElement = {
  text: accessor(
    (option) => collapseSpaces(option.textContent),
    (option, text) => (option.textContent = text),
  ),
  label: reflect('label', (label, option) => label ?? option.text),
  index: accessor((option) =>
    Math.max(itemsOf(option.closest('select')?.options).indexOf(option), 0),
  ),
  form: accessor((option) => option.closest('select')?.form ?? null),
};

/** `new Option()` @param {unknown} text @param {unknown} [value] */
function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  const option = window.document.createElement('option');
  if (value !== undefined) option.value = value;
  return Object.assign(option, { text, defaultSelected, selected });
}
Option.prototype = window.HTMLOptionElement.prototype;
exports.Option = Option;
