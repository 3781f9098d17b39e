'use strict';
// The scripted members of a form's controls, but for <select>. control_api.c has their values.

const { DOMException } = require('../../../web/dom_exception');
const { accessor, method, onceEach, reflect, textContent, view } = require('../scripted');
const binding = require('./forms_binding');
const { outputMembers } = require('./output');
const { controlMembers } = require('./validation');

/** @param {Element} control @param {string} what */
const refusal = (control, what) =>
  new DOMException(
    `The input element's type ('${control.type}') does not support ${what}.`,
    'InvalidStateError',
  );

/** @param {Element} control */
const hasSelection = (control) => /^(text|search|tel|password|url|textarea)$/.test(control.type);
const directionOf = onceEach(() => ({ value: 'forward' }));

/** @param {Element} control */
const rangeOf = (control) =>
  binding.selectionOf(control).map((offset) => Math.min(offset, control.value.length));

/** @param {Element} control @param {number} start @param {number} end @param {string} [direction] */
function setSelectionRange(control, start, end, direction) {
  if (!hasSelection(control)) throw refusal(control, 'selection');
  const last = Math.min(end >>> 0, control.value.length);
  binding.setSelection(control, Math.min(start >>> 0, last), last);
  directionOf(control).value = direction === 'backward' ? direction : 'forward';
}

/** @param {Element} control @param {string} text @param {any[]} rest its range, and what to select */
function setRangeText(control, text, ...rest) {
  if (!hasSelection(control)) throw refusal(control, 'selection');
  const old = rangeOf(control);
  const [start, end, mode] = rest.length > 0 ? rest : old;
  const after = start + `${text}`.length;
  control.value = `${control.value.slice(0, start)}${text}${control.value.slice(end)}`;
  const kept = old.map((offset, i) => {
    if (offset > end) return offset + after - end;
    return offset > start ? [start, after][i] : offset;
  });
  /** @type {Record<string, number[] | undefined>} */
  const ranges = { select: [start, after], start: [start, start], end: [after, after] };
  const [from, to] = ranges[mode] ?? kept;
  setSelectionRange(control, from, to);
}

/** @param {(control: Element) => unknown} read @param {(control: Element, value: any) => any[]} range */
const selectionPart = (read, range) =>
  accessor(
    (control) => (hasSelection(control) ? read(control) : null),
    (control, value) => Reflect.apply(setSelectionRange, null, [control, ...range(control, value)]),
  );

const selectionMembers = {
  selectionStart: selectionPart(
    (control) => rangeOf(control)[0],
    (control, start) => [start, Math.max(start, control.selectionEnd)],
  ),
  selectionEnd: selectionPart(
    (control) => rangeOf(control)[1],
    (control, end) => [control.selectionStart, end],
  ),
  selectionDirection: selectionPart(
    (control) => directionOf(control).value,
    (control, direction) => [...rangeOf(control), direction],
  ),
  setSelectionRange: method(setSelectionRange),
  setRangeText: method(setRangeText),
  select: method((control) => {
    binding.setSelection(control, 0, control.value.length);
    control.focus();
  }),
};

const DAY = 86_400_000;
const WEEK = 7 * DAY;
/** @param {number} time */
const iso = (time) => new Date(time).toISOString();
/** @param {string} text */
const withoutZeros = (text) => text.replace(/(:00)?\.000Z|Z/, '');

/** A week belongs to the year of its Thursday. @param {number} time */
function formatWeek(time) {
  const thursday = Math.floor((time + 3 * DAY) / WEEK) * WEEK; // 1970 began on a Thursday
  const year = new Date(thursday).getUTCFullYear();
  const week = Math.floor((thursday - Date.UTC(year, 0)) / WEEK) + 1;
  return `${year}-W${`${week}`.padStart(2, '0')}`;
}

/** From `valueAsNumber` to `value`. @type {Record<string, ((number: number) => string) | undefined>} */
const FORMATS = {
  number: String,
  range: String,
  date: (time) => iso(time).slice(0, 10),
  month: (months) => iso(Date.UTC(1970, months)).slice(0, 7),
  week: formatWeek,
  time: (time) => withoutZeros(iso(time).slice(11)),
  'datetime-local': (time) => withoutZeros(iso(time)),
};

/** @param {Element} input @param {unknown} value */
function setNumber(input, value) {
  const format = FORMATS[input.type];
  if (!format) throw refusal(input, 'numbers');
  input.value = Number.isFinite(Number(value)) ? format(Number(value)) : '';
}

/** @param {Element} input */
const holdsDate = (input) => /^(date|month|week|time)$/.test(input.type);

/** @param {Element} input */
function getDate(input) {
  const number = input.valueAsNumber;
  if (!holdsDate(input) || Number.isNaN(number)) return null;
  return new Date(input.type === 'month' ? Date.UTC(1970, number) : number);
}

/** @param {Element} input @param {Date | null} date */
function setDate(input, date) {
  if (!holdsDate(input)) throw refusal(input, 'dates');
  const months = date && (date.getUTCFullYear() - 1970) * 12 + date.getUTCMonth();
  setNumber(input, (input.type === 'month' ? months : date) ?? NaN);
}

/** @param {Element} input @param {number} count */
function step(input, count) {
  const [min, max, size, base] = binding.limitsOf(input);
  if (Number.isNaN(size)) throw refusal(input, 'steps');
  /** Rounded, as steps are decimal. @param {number} number */
  const stepsTo = (number) => Number(((number - base) / size).toFixed(7));
  const now = stepsTo(input.valueAsNumber || 0);
  let next = (count > 0 ? Math.floor(now) : Math.ceil(now)) + count;
  if (next < stepsTo(min)) next = Math.ceil(stepsTo(min));
  if (next > stepsTo(max)) next = Math.floor(stepsTo(max));
  if (input.value && (next - now) * count < 0) return;
  setNumber(input, (base + next * size).toPrecision(15));
}

/** Always empty: the user cannot choose a file. */
const filesOf = onceEach(() => Object.assign([], { item: () => null }));

exports.HTMLInputElement = {
  ...controlMembers,
  ...selectionMembers,
  valueAsNumber: accessor((input) => binding.toNumber(input, input.value), setNumber),
  valueAsDate: accessor(getDate, setDate),
  stepUp: method((input, count = 1) => step(input, count | 0)),
  stepDown: method((input, count = 1) => step(input, -(count | 0))),
  files: accessor((input) => (input.type === 'file' ? filesOf(input) : null)),
  list: accessor(
    (input) => input.getRootNode().getElementById?.(input.getAttribute('list')) ?? null,
  ),
};

const tagAsType = accessor((control) => control.localName);

exports.HTMLTextAreaElement = {
  ...controlMembers,
  ...selectionMembers,
  type: tagAsType,
  defaultValue: textContent,
  textLength: accessor((control) => control.value.length),
};

exports.HTMLButtonElement = controlMembers;
exports.HTMLOutputElement = { ...controlMembers, ...outputMembers, type: tagAsType };
exports.HTMLFieldSetElement = {
  ...controlMembers,
  type: tagAsType,
  elements: view((fieldset) => require('./form').elementsOf(fieldset)),
};
exports.HTMLLabelElement = {
  control: accessor(binding.labelControl),
  form: accessor((label) => label.control?.form ?? null),
};

/** @param {string | null} text @param {number} fallback */
function numberOr(text, fallback) {
  const number = Number.parseFloat(text ?? '');
  return Number.isFinite(number) ? number : fallback;
}

const gauge = {
  labels: controlMembers.labels,
  value: reflect('value', (text, { min = 0, max }) =>
    Math.max(min, Math.min(numberOr(text, 0), max)),
  ),
  max: reflect('max', (text) => numberOr(text, 1)),
};
exports.HTMLMeterElement = { ...gauge, min: reflect('min', (text) => numberOr(text, 0)) };
exports.HTMLProgressElement = {
  ...gauge,
  position: accessor((bar) => (bar.hasAttribute('value') ? bar.value / bar.max : -1)),
};
