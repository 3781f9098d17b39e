'use strict';
// The scripted members of forms. Submitting begins in submit.c.

const { write } = require('../../../agent/agent_binding');
const { DOMException } = require('../../../web/dom_exception');
const { Event, fire } = require('../../../web/events/events_binding');
const { ElementList, NodeList, itemsOf } = require('../live_list');
const { accessor, method, onceEach } = require('../scripted');
const binding = require('./forms_binding');

const window = /** @type {any} */ (globalThis);

/** The controls that share a name. */
class RadioNodeList extends NodeList {
  get value() {
    return itemsOf(this).find((each) => each.type === 'radio' && each.checked)?.value ?? '';
  }

  set value(value) {
    const radio = itemsOf(this).find((each) => each.type === 'radio' && each.value === `${value}`);
    if (radio) radio.checked = true;
  }
}

/** @param {Element} form @param {string} name */
function controlNamed(form, name) {
  const read = () => (name ? binding.elementsIn(form, name) : []);
  const [first, second] = read();
  return second ? new RadioNodeList(read) : first;
}

/** @type {WeakMap<object, any>} */
const forms = new WeakMap();

class HTMLFormControlsCollection extends ElementList {
  /** @param {Element} form */
  constructor(form) {
    super(() => binding.elementsIn(form));
    forms.set(this, form);
  }

  /** @param {string} name */
  namedItem(name) {
    return controlNamed(forms.get(this), `${name}`) ?? null;
  }
}

const elementsOf = onceEach((form) => new HTMLFormControlsCollection(form));

/** @param {Element} form */
function resetForm(form) {
  if (!fire(form, new Event('reset', { bubbles: true, cancelable: true }))) return;
  for (const control of binding.listedIn(form)) {
    if (control.localName === 'output') require('./output').resetOutput(control);
    else binding.resetControl(control);
  }
}

/** @param {Element} form @param {Element | null | undefined} submitter */
function checkSubmitter(form, submitter) {
  if (submitter === undefined || submitter === null) return;
  if (!binding.isSubmitButton(submitter))
    throw new TypeError('The element is not a submit button.');
  if (binding.formOf(submitter) === form) return;
  throw new DOMException('The element is not owned by this form.', 'NotFoundError');
}

/** @param {Element} control @param {Element | null | undefined} submitter @returns {unknown[]} */
function valuesOf(control, submitter) {
  switch (control.type) {
    case 'select-one':
    case 'select-multiple':
      return [...control.querySelectorAll('option:checked:enabled')].map((option) => option.value);
    case 'checkbox':
    case 'radio':
      return control.checked ? [control.value] : [];
    case 'file':
      return [new window.File([], '', { type: 'application/octet-stream' })];
    default: {
      const isIdle = /^(submit|image|reset|button|fieldset|output)$/.test(control.type);
      return isIdle && control !== submitter ? [] : [control.value];
    }
  }
}

/**
 * What `new FormData(form, submitter)` holds, once the `formdata` listeners have had their say.
 * @param {Element} form @param {Element | null} [submitter]
 * @returns {[string, unknown][]}
 */
function entriesOf(form, submitter) {
  checkSubmitter(form, submitter);
  const formData = new window.FormData();
  for (const control of binding.listedIn(form)) {
    const { name } = control;
    if (control.matches(':disabled')) continue;
    if (control === submitter && control.type === 'image') {
      for (const axis of 'xy') formData.append(name ? `${name}.${axis}` : axis, '0');
    } else if (name) {
      for (const value of valuesOf(control, submitter)) formData.append(name, value);
    }
  }
  fire(form, new window.FormDataEvent('formdata', { bubbles: true, formData }));
  return [...formData];
}

/** What follows a `submit` event that is not cancelled. @param {Element} form @param {Element | null} [submitter] */
function send(form, submitter) {
  entriesOf(form, submitter);
  const how = submitter?.getAttribute('formmethod') ?? form.getAttribute('method');
  if (how?.toLowerCase() === 'dialog') {
    form.closest('dialog')?.close(submitter?.getAttribute('value') ?? undefined);
  } else {
    write(2, 'gyre: a form was submitted; the page stays, since gyre does not navigate\n');
  }
}

/** Controls often have these names, and then hide the form's own members. */
const HIDDEN_BY_CONTROLS = ['action', 'id', 'method', 'name', 'role', 'target', 'title'];

/** Lets `form.email` be the control of that name. @param {object} prototype */
function exposeNamedControls(prototype) {
  /** @type {(form: any, key: string | symbol) => unknown} */
  const named = (form, key) => {
    if (form === prototype || typeof key === 'symbol') return undefined;
    return /^\d+$/.test(key) ? form.elements[key] : controlNamed(form, key);
  };
  const inherited = Object.getPrototypeOf(prototype);
  for (const key of HIDDEN_BY_CONTROLS) {
    const descriptor = Object.getOwnPropertyDescriptor(prototype, key);
    const own = Object.create(inherited, descriptor ? { [key]: descriptor } : {});
    const member = accessor(
      (form) => named(form, key) ?? Reflect.get(own, key, form),
      (form, value) => Reflect.set(own, key, value, form),
    );
    Object.defineProperty(prototype, key, { ...member, configurable: true });
  }
  const lastResort = new Proxy(Object.create(inherited), {
    get: (rest, key, form) => (key in rest ? Reflect.get(rest, key, form) : named(form, key)),
  });
  Object.setPrototypeOf(prototype, lastResort);
}

/** @param {boolean} reports */
const checksControls = (reports) =>
  method((form) => require('./validation').checkAll(binding.listedIn(form), reports));

module.exports = {
  RadioNodeList,
  elementsOf,
  entriesOf,
  exposeNamedControls,
  resetForm,
  send,
  HTMLFormElement: {
    elements: accessor(elementsOf),
    length: accessor((form) => elementsOf(form).length),
    requestSubmit: method((form, submitter) => {
      checkSubmitter(form, submitter);
      binding.requestSubmit(form, submitter);
    }),
    submit: method((form) => send(form)),
    reset: method(resetForm),
    checkValidity: checksControls(false),
    reportValidity: checksControls(true),
  },
};
