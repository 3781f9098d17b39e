'use strict';
// How Node's consoles print to streams.

const process = require('../modules/process');

/**
 * @typedef {object} Settings
 * @property {(stream: 1 | 2) => any} streamOf
 * @property {boolean} [ignoreErrors]
 * @property {boolean | 'auto'} [colorMode]
 * @property {any} [inspectOptions] options, or a Map of them by stream
 * @property {number} [groupIndentation]
 */

function ignore() {}

/** @type {WeakMap<object, (error: unknown) => void>} Writes with the same callback share one tick. */
const callbacks = new WeakMap();

/**
 * The stream's 'error' event may come at once, or after the write's callback. As in Node, only the
 * first is ignored, which is what ends a program that logs to a closed pipe for ever.
 * @param {any} stream
 */
function callbackFor(stream) {
  if (!callbacks.has(stream)) {
    callbacks.set(stream, (error) => {
      const isFirst = error && !stream._writableState?.errorEmitted;
      if (isFirst && stream.listenerCount('error') === 0) stream.once('error', ignore);
    });
  }
  return callbacks.get(stream);
}

/**
 * @param {any} stream
 * @param {string} text
 */
function writeIgnoringErrors(stream, text) {
  try {
    stream.write(text, callbackFor(stream));
  } catch (error) {
    if (error instanceof RangeError) throw error; // the stack is full: not the stream's fault
  }
}

/** @param {any} stream */
function showsColours(stream) {
  if (process.env.FORCE_COLOR !== undefined) {
    return require('../modules/tty').WriteStream.prototype.getColorDepth() > 2;
  }
  return Boolean(stream?.isTTY) && (stream.getColorDepth?.() ?? Infinity) > 2;
}

/**
 * @param {unknown} value
 * @param {number} index
 */
function isLiteralText(value, index) {
  return typeof value === 'string' && (index > 0 || !value.includes('%'));
}

/**
 * @param {Settings} settings
 * @returns {import('../../web/console/methods').Printer}
 */
function streamPrinter(settings) {
  const { streamOf, inspectOptions, ignoreErrors = true, colorMode = 'auto' } = settings;

  /** @param {1 | 2} number */
  function optionsFor(number) {
    const stream = streamOf(number);
    const colors = colorMode === 'auto' ? showsColours(stream) : colorMode;
    const given = inspectOptions instanceof Map ? inspectOptions.get(stream) : inspectOptions;
    return { ...(colors && { colors }), ...given };
  }

  return {
    groupIndentation: settings.groupIndentation ?? 2,
    warn: (message) => process.emitWarning(message),

    write(number, text) {
      if (ignoreErrors) writeIgnoringErrors(streamOf(number), text);
      else streamOf(number).write(text);
    },

    format(number, args) {
      if (args.every(isLiteralText)) return args.join(' ');
      return require('../../agent/inspect/inspect').formatWithOptions(optionsFor(number), ...args);
    },

    inspect(value, options) {
      return require('../../agent/inspect/inspect').inspect(value, {
        ...optionsFor(1),
        ...options,
      });
    },

    clear() {
      if (streamOf(1).isTTY && process.env.TERM !== 'dumb') streamOf(1).write('\x1b[1;1H\x1b[0J');
    },
  };
}

module.exports = { showsColours, streamPrinter, writeIgnoringErrors };
