'use strict';
// <dialog>. While a modal one is open, the rest of the page is inert.

const { DOMException } = require('../../web/dom_exception');
const { Event, fire, queueEvent } = require('../../web/events/events_binding');
const { focusedElement, setModal } = require('./dom_binding');
const { accessor, method, onceEach } = require('./scripted');

const window = /** @type {any} */ (globalThis);
const { ToggleEvent, requestAnimationFrame } = window;

const stateOf = onceEach(() => ({ returnValue: '', focused: /** @type {any} */ (null) }));
/** The topmost comes last. @type {Element[]} */
let modals = [];

/** @param {Element} dialog @param {boolean} isModal */
function setIsModal(dialog, isModal) {
  modals = modals.filter((each) => each !== dialog && each.isConnected);
  if (isModal) modals.push(dialog);
  setModal(modals.at(-1) ?? null);
}

/** False if a listener cancels it. @param {Element} dialog @param {boolean} opens */
function toggle(dialog, opens) {
  const [oldState, newState] = opens ? ['closed', 'open'] : ['open', 'closed'];
  const before = new ToggleEvent('beforetoggle', { oldState, newState, cancelable: opens });
  if (!fire(dialog, before) || dialog.open === opens) return false;
  queueEvent(dialog, new ToggleEvent('toggle', { oldState, newState }));
  dialog.open = opens;
  return true;
}

/** @param {Element} dialog */
function focusWithin(dialog) {
  const wanted = dialog.querySelectorAll('[autofocus]');
  const others = [...dialog.querySelectorAll('*')].filter((element) => element.tabIndex >= 0);
  for (const element of [...wanted, ...others, dialog]) {
    element.focus();
    if (dialog.matches(':focus-within')) return;
  }
}

/** @param {Element} dialog @param {boolean} isModal */
function show(dialog, isModal) {
  if (dialog.open && modals.includes(dialog) === isModal) return;
  if (dialog.open || (isModal && !dialog.isConnected)) {
    const problem = dialog.open ? 'is open already' : 'is not in a document';
    throw new DOMException(`The dialog ${problem}.`, 'InvalidStateError');
  }
  if (!toggle(dialog, true)) return;
  setIsModal(dialog, isModal);
  stateOf(dialog).focused = focusedElement();
  focusWithin(dialog);
}

/** Chromium fires `close` with the next frame. @param {Element} dialog @param {unknown} [result] */
function close(dialog, result) {
  if (!dialog.open || !toggle(dialog, false)) return;
  const returnsFocus = modals.includes(dialog) || dialog.matches(':focus-within');
  setIsModal(dialog, false);
  if (result !== undefined) dialog.returnValue = result;
  requestAnimationFrame(() => fire(dialog, new Event('close')));
  if (returnsFocus) stateOf(dialog).focused?.focus();
}

exports.HTMLDialogElement = {
  returnValue: accessor(
    (dialog) => stateOf(dialog).returnValue,
    (dialog, value) => (stateOf(dialog).returnValue = `${value}`),
  ),
  show: method((dialog) => show(dialog, false)),
  showModal: method((dialog) => show(dialog, true)),
  close: method(close),
  requestClose: method((dialog, result) => {
    if (dialog.open && fire(dialog, new Event('cancel', { cancelable: true })))
      close(dialog, result);
  }),
};
