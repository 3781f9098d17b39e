'use strict';
// The value of an <output> is its text. So once a value is set, its default is kept here.

const { accessor } = require('../scripted');

/** @type {WeakMap<Element, string>} */
const defaults = new WeakMap();

/** @param {any} output */
const defaultOf = (output) => defaults.get(output) ?? output.textContent;

/** @param {any} output */
function resetOutput(output) {
  output.textContent = defaultOf(output);
  defaults.delete(output);
}

const outputMembers = {
  value: accessor(
    (output) => output.textContent,
    (output, text) => {
      defaults.set(output, defaultOf(output));
      output.textContent = `${text}`;
    },
  ),
  defaultValue: accessor(defaultOf, (output, text) => {
    if (defaults.has(output)) defaults.set(output, `${text}`);
    else output.textContent = `${text}`;
  }),
};

module.exports = { outputMembers, resetOutput };
