'use strict';
// The changes that keys make through an element's own interface. key_effects.c fires the
// events.

/** @type {Record<string, number>} How many steps a key takes a number or a slider. */
const STEPS = { ArrowUp: 1, ArrowRight: 1, ArrowDown: -1, ArrowLeft: -1 };

/**
 * The value to which a key takes a number field or a slider; `undefined` if that is no change.
 * @param {any} input
 * @param {string} key
 */
function steppedValue(input, key) {
  const copy = input.cloneNode();
  if (copy.step.toLowerCase() === 'any') copy.step = '1';
  const [min, max] = [Number(copy.min || 0), Number(copy.max || 100)];
  const page = Math.max((max - min) / 10, Number(copy.step || 1));
  if (key in STEPS) copy.stepUp(STEPS[key]);
  else if (key === 'Home' || key === 'End') copy.value = key === 'Home' ? min : max;
  else copy.value = Number(copy.value) + (key === 'PageUp' ? page : -page);
  return copy.value === input.value ? undefined : copy.value;
}

/**
 * An arrow takes the next option, and a character the next that begins with it.
 * False if the choice stays as it is.
 * @param {any} select
 * @param {string} key
 */
function chooseOption(select, key) {
  const options = [...select.options];
  const { selectedIndex } = select;
  const earlier = options.slice(0, Math.max(selectedIndex, 0));
  const later = options.slice(selectedIndex + 1);
  /** @type {Record<string, any[]>} */
  const moves = {
    ArrowDown: later,
    ArrowRight: later,
    ArrowUp: earlier.toReversed(),
    ArrowLeft: earlier.toReversed(),
    Home: options,
    End: options.toReversed(),
  };
  const candidates =
    moves[key] ??
    [...later, ...earlier].filter(({ text }) => text.toLowerCase().startsWith(key.toLowerCase()));
  const index = options.indexOf(candidates.find((option) => !option.matches(':disabled')));
  if (index < 0 || index === selectedIndex) return false;
  select.selectedIndex = index;
  return true;
}

module.exports = { steppedValue, chooseOption };
