'use strict';
// The text of a failure: what was thrown, and where in the user's own code.

const FRAME_LIMIT = 5;

const inspection = () => require('../agent/inspect/inspect');

/** @param {string} line */
const isFrame = (line) => /^\s+at .*(:\d+|\(.*\))\)?$/.test(line);
/** @param {string} line */
const hasFile = (line) => /:\d+\)?$/.test(line) && !/[ (](gyre|node):|gyre\/start\.cjs/.test(line);

/** @param {any} error */
function show(error) {
  if (typeof error === 'string') return error;
  if (typeof error?.stack !== 'string') {
    return inspection().inspect(error);
  }
  // A message that was changed after the error was made is not in its stack.
  const message = String(error.message ?? '');
  return error.stack.includes(message) ? error.stack : `${message}\n${error.stack}`;
}

/**
 * Never empty.
 * @param {unknown} error
 * @param {string} folder from which paths are shown
 * @returns {string}
 */
function describeFailure(error, folder) {
  let text;
  try {
    text = show(error);
  } catch {
    text = Object.prototype.toString.call(error); // Its getters or its inspection hook threw.
  }
  /** @type {string[]} */
  const lines = inspection().stripVTControlCharacters(text).split('\n');
  const placed = lines.filter((line) => isFrame(line) && hasFile(line));
  const own = placed.filter((line) => !line.includes('node_modules/'));
  const frames = (own.length > 0 ? own : placed).slice(0, FRAME_LIMIT);
  const message = lines.filter((line) => !isFrame(line)).join('\n');
  const whole = [message.trim() || 'It failed without a message.', ...frames].join('\n');
  return whole.replaceAll(`file://${folder}/`, '').replaceAll(`${folder}/`, '');
}

module.exports = { describeFailure };
