'use strict';
// The members that tell a script of a control's faults, which validity.c finds.

const { Event, fire } = require('../../../web/events/events_binding');
const { NodeList } = require('../live_list');
const { accessor, method, view } = require('../scripted');
const binding = require('./forms_binding');

/** @type {Record<string, string | undefined>} */
const WHEN_MISSING = {
  checkbox: 'Please check this box if you want to proceed.',
  radio: 'Please select one of these options.',
  file: 'Please select a file.',
  'select-one': 'Please select an item in the list.',
  'select-multiple': 'Please select an item in the list.',
};

/** @param {Element} input */
function typeMessage({ type, value }) {
  if (type === 'url') return 'Please enter a URL.';
  if (value.includes('@')) return 'Please enter an email address.';
  return `Please include an '@' in the email address. '${value}' is missing an '@'.`;
}

/** @param {string} request @param {Element} control */
const lengthMessage = (request, { value: { length } }) =>
  `Please ${request} (you are currently using ${length} character${length === 1 ? '' : 's'}).`;

/** With their messages, in the order of Fault. @type {Record<string, (control: Element) => unknown>} */
const FAULTS = {
  customError: binding.customErrorOf,
  badInput: () => 'Please enter a number.',
  valueMissing: ({ type }) => WHEN_MISSING[type] ?? 'Please fill out this field.',
  typeMismatch: typeMessage,
  patternMismatch: () => 'Please match the requested format.',
  tooLong: (it) => lengthMessage(`shorten this text to ${it.maxLength} characters or less`, it),
  tooShort: (it) => lengthMessage(`lengthen this text to ${it.minLength} characters or more`, it),
  rangeUnderflow: ({ min }) => `Value must be greater than or equal to ${min}.`,
  rangeOverflow: ({ max }) => `Value must be less than or equal to ${max}.`,
  stepMismatch: () => 'Please enter a valid value.',
};

/** @type {WeakMap<object, any>} */
const controls = new WeakMap();

class ValidityState {
  /** @param {Element} control */
  constructor(control) {
    controls.set(this, control);
  }
}
[...Object.keys(FAULTS), 'valid'].forEach((name, bit) => {
  const member = accessor((state) => {
    const faults = binding.faultsOf(controls.get(state));
    return name === 'valid' ? faults === 0 : Boolean(faults & (1 << bit));
  });
  Object.defineProperty(ValidityState.prototype, name, { ...member, enumerable: true });
});

/** @param {Element} control */
const isInvalid = (control) => binding.willValidate(control) && binding.faultsOf(control) !== 0;

/** @param {Element} control */
function messageOf(control) {
  const fault = Object.keys(FAULTS).find((name) => control.validity[name]);
  return fault && isInvalid(control) ? FAULTS[fault](control) : '';
}

/** @param {Element[]} all @param {boolean} reports whether the user is shown the first fault */
function checkAll(all, reports) {
  const invalid = all.filter(isInvalid);
  const [shown] = invalid.filter((each) => fire(each, new Event('invalid', { cancelable: true })));
  if (reports) shown?.focus();
  return invalid.length === 0;
}

/** @param {Element} control */
const labelsOf = (control) =>
  [...control.getRootNode().querySelectorAll('label')].filter((label) => label.control === control);

/** What every control of a form has. */
const controlMembers = {
  form: accessor(binding.formOf),
  labels: view((control) => new NodeList(() => labelsOf(control))),
  willValidate: accessor(binding.willValidate),
  validity: view((control) => new ValidityState(control)),
  validationMessage: accessor(messageOf),
  checkValidity: method((control) => checkAll([control], false)),
  reportValidity: method((control) => checkAll([control], true)),
  setCustomValidity: method((control, message) => binding.setCustomError(control, `${message}`)),
};

module.exports = { ValidityState, checkAll, controlMembers };
