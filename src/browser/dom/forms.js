'use strict';
// The scripted members of forms and their controls. What a click does to them is in activation.c.

const { Event, fire } = require('../../web/events/events_binding');
const binding = require('./dom_binding');
const { accessor, method, missing, reflect, reflectFlag, textContent } = require('./scripted');

/** What scripts have put in place of the markup's: a value, or a selected option. */
const changed = new WeakMap();

const BUTTONS = ['button', 'submit', 'reset', 'image'];

/** The types of input whose `value` is only their attribute, with its default. */
const FIXED_VALUES = new Map(
  Object.entries({
    button: '',
    submit: '',
    reset: '',
    image: '',
    hidden: '',
    checkbox: 'on',
    radio: 'on',
  }),
);

/** @param {Element} form @returns {any[]} */
const controlsOf = (form) => [...form.querySelectorAll('button, input, select, textarea')];

/** @param {Element} form */
function resetForm(form) {
  if (!fire(form, new Event('reset', { bubbles: true, cancelable: true }))) return;
  for (const control of controlsOf(form)) {
    changed.delete(control);
    binding.setChecked(control, control.hasAttribute('checked'));
    binding.followCheckedAttribute(control);
  }
}

/** @param {Element} form */
function elementsOf(form) {
  const controls = controlsOf(form);
  const named = controls.flatMap((control) =>
    [control.name, control.id].map((key) => [key, control]),
  );
  for (const [key, value] of named) {
    if (key && !Object.hasOwn(controls, key)) Object.defineProperty(controls, key, { value });
  }
  return controls;
}

/** @param {Element} select @returns {Element | undefined} */
function selectedOption(select) {
  const chosen = changed.get(select);
  if (changed.has(select) && (!chosen || select.contains(chosen))) return chosen;
  const options = [...select.options];
  return options.findLast((option) => option.hasAttribute('selected')) ?? options[0];
}

/** @param {any} control */
const readValue = (control) => changed.get(control) ?? control.defaultValue;
/** @param {Element} control @param {unknown} value */
const writeValue = (control, value) => changed.set(control, value === null ? '' : `${value}`);

const control = {
  name: reflect('name'),
  disabled: reflectFlag('disabled'),
  form: accessor((element) => element.closest('form')),
};

exports.resetForm = resetForm;

/** What `new FormData(form)` holds. @param {Element} form @returns {[string, string][]} */
exports.entriesOf = (form) =>
  controlsOf(form)
    .filter((each) => each.name && !each.matches(':disabled') && !BUTTONS.includes(each.type))
    .filter((each) => each.checked || (each.type !== 'checkbox' && each.type !== 'radio'))
    .map((each) => [each.name, each.value]);

/** Lets `form.email` be the control of that name. @param {object} prototype */
exports.exposeNamedControls = (prototype) => {
  const named = new Proxy(Object.create(Object.getPrototypeOf(prototype)), {
    get: (inherited, key, form) =>
      key in inherited || form === prototype
        ? Reflect.get(inherited, key, form)
        : controlsOf(form).find((each) => each.name === key || each.id === key),
  });
  Object.setPrototypeOf(prototype, named);
};

exports.HTMLFormElement = {
  name: reflect('name'),
  elements: accessor(elementsOf),
  requestSubmit: method(binding.requestSubmit),
  submit: missing('HTMLFormElement.submit'),
  reset: method(resetForm),
};

exports.HTMLFieldSetElement = control;
exports.HTMLLabelElement = { htmlFor: reflect('for'), control: accessor(binding.labelControl) };

exports.HTMLButtonElement = {
  ...control,
  type: reflect('type', (type) => type?.toLowerCase() ?? 'submit'),
  value: reflect('value'),
};

exports.HTMLInputElement = {
  ...control,
  type: reflect('type', (type) => type?.toLowerCase() ?? 'text'),
  placeholder: reflect('placeholder'),
  defaultValue: reflect('value'),
  defaultChecked: reflectFlag('checked'),
  checked: accessor(binding.isChecked, binding.setChecked),
  indeterminate: accessor(binding.isIndeterminate, binding.setIndeterminate),
  value: accessor(
    (input) =>
      FIXED_VALUES.has(input.type)
        ? (input.getAttribute('value') ?? FIXED_VALUES.get(input.type))
        : readValue(input),
    (input, value) =>
      FIXED_VALUES.has(input.type) ? input.setAttribute('value', value) : writeValue(input, value),
  ),
};

exports.HTMLTextAreaElement = {
  ...control,
  placeholder: reflect('placeholder'),
  defaultValue: textContent,
  value: accessor(readValue, writeValue),
};

exports.HTMLSelectElement = {
  ...control,
  options: accessor((select) => select.getElementsByTagName('option')),
  add: method((select, option, before = null) => {
    const next = typeof before === 'number' ? select.options[before] : before;
    if (next) next.before(option);
    else select.append(option);
  }),
  selectedIndex: accessor(
    (select) => [...select.options].indexOf(selectedOption(select)),
    (select, index) => changed.set(select, select.options[index]),
  ),
  value: accessor(
    (select) => selectedOption(select)?.value ?? '',
    (select, value) => {
      select.selectedIndex = [...select.options].findIndex((option) => option.value === `${value}`);
    },
  ),
};

exports.HTMLOptionElement = {
  text: textContent,
  value: accessor(
    (option) => option.getAttribute('value') ?? option.textContent.trim(),
    (option, value) => option.setAttribute('value', value),
  ),
  selected: accessor(
    (option) => {
      const select = option.closest('select');
      return select ? selectedOption(select) === option : option.hasAttribute('selected');
    },
    (option, selected) => {
      const select = option.closest('select');
      if (!select) option.toggleAttribute('selected', Boolean(selected));
      else if (selected) changed.set(select, option);
      else if (changed.get(select) === option) changed.delete(select);
    },
  ),
};

exports.HTMLOutputElement = { name: reflect('name'), value: textContent };
exports.HTMLProgressElement = {
  value: reflect('value', Number),
  max: reflect('max', (text) => Number(text ?? 1)),
};

/** `new Option()` @param {unknown} text @param {unknown} [value] */
function Option(text = '', value = undefined) {
  const option = Reflect.get(globalThis, 'document').createElement('option');
  return Object.assign(option, { text }, value === undefined ? {} : { value });
}
Option.prototype = Reflect.get(globalThis, 'HTMLOptionElement').prototype;
exports.Option = Option;
