'use strict';
// The methods of a console: groups, counters and timers, over whatever prints.

const { now } = require('../../agent/agent_binding');

const OUT = 1;
const ERR = 2;

/**
 * @typedef {object} Printer
 * @property {(stream: 1 | 2, text: string) => void} write
 * @property {(stream: 1 | 2, args: unknown[]) => string} format
 * @property {(value: unknown, options?: object) => string} inspect
 * @property {(message: string) => void} warn
 * @property {() => void} [clear]
 * @property {(isIndented: boolean) => void} [onIndent]
 * @property {number} groupIndentation
 */

/** @param {number} ms */
function formatDuration(ms) {
  if (ms < 1000) return `${Number(ms.toFixed(3))}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(3)}s`;
  const seconds = ((ms % 60_000) / 1000).toFixed(3).padStart(6, '0');
  const minutes = Math.floor(ms / 60_000) % 60;
  const hours = Math.floor(ms / 3_600_000);
  if (hours === 0) return `${minutes}:${seconds} (m:ss.mmm)`;
  return `${hours}:${String(minutes).padStart(2, '0')}:${seconds} (h:mm:ss.mmm)`;
}

/**
 * @param {Printer} printer
 * @returns {Record<string, (...args: any[]) => void>}
 */
function consoleMethods(printer) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  /** @type {Map<string, number>} */
  const starts = new Map();
  let depth = 0;

  /**
   * @param {1 | 2} stream
   * @param {unknown[]} args
   */
  function print(stream, args) {
    const isReady = args.length === 1 && typeof args[0] === 'string';
    let text = isReady ? String(args[0]) : printer.format(stream, args);
    if (depth > 0) {
      const indent = ' '.repeat(depth * printer.groupIndentation);
      text = indent + text.replaceAll('\n', `\n${indent}`);
    }
    printer.write(stream, `${text}\n`);
  }

  /** @param {number} newDepth */
  function setDepth(newDepth) {
    depth = Math.max(newDepth, 0);
    printer.onIndent?.(depth > 0);
  }

  /**
   * @param {string} method
   * @param {string} label
   * @param {unknown[]} args
   */
  function printElapsed(method, label, args) {
    const start = starts.get(label);
    if (start === undefined) printer.warn(`No such label '${label}' for console.${method}()`);
    else print(OUT, ['%s: %s', label, formatDuration(now() - start), ...args]);
  }

  /** @param {unknown[]} label */
  function group(...label) {
    if (label.length > 0) print(OUT, label);
    setDepth(depth + 1);
  }

  /** For the methods that only affect an inspector, which gyre does not have. */
  const doNothing = () => {};

  return {
    log: (...args) => print(OUT, args),
    info: (...args) => print(OUT, args),
    debug: (...args) => print(OUT, args),
    dirxml: (...args) => print(OUT, args),
    warn: (...args) => print(ERR, args),
    error: (...args) => print(ERR, args),
    clear: () => printer.clear?.(),
    group,
    groupCollapsed: group,
    groupEnd: () => setDepth(depth - 1),
    profile: doNothing,
    profileEnd: doNothing,
    timeStamp: doNothing,

    dir(value, options) {
      print(OUT, [printer.inspect(value, { customInspect: false, ...options })]);
    },

    table(data, columns) {
      if (columns !== undefined)
        require('../../agent/validate').validateArray(columns, 'properties');
      const isTabular = typeof data === 'object' && data !== null;
      print(OUT, [isTabular ? require('./table').table(data, columns, printer.inspect) : data]);
    },

    trace(...args) {
      const trace = { name: 'Trace', message: printer.format(ERR, args), stack: '' };
      Error.captureStackTrace(trace);
      // The first frame is the console's own.
      print(ERR, [String(trace.stack).replace(/\n {4}at .*/, '')]);
    },

    assert(condition, ...args) {
      if (condition) return;
      if (typeof args[0] === 'string')
        print(ERR, [`Assertion failed: ${args[0]}`, ...args.slice(1)]);
      else print(ERR, ['Assertion failed', ...args]);
    },

    count(label = 'default') {
      const count = (counts.get(`${label}`) ?? 0) + 1;
      counts.set(`${label}`, count);
      print(OUT, [`${label}: ${count}`]);
    },

    countReset(label = 'default') {
      if (!counts.delete(`${label}`)) printer.warn(`Count for '${label}' does not exist`);
    },

    time(label = 'default') {
      if (starts.has(`${label}`))
        printer.warn(`Label '${label}' already exists for console.time()`);
      else starts.set(`${label}`, now());
    },

    timeLog(label = 'default', ...args) {
      printElapsed('timeLog', `${label}`, args);
    },

    timeEnd(label = 'default') {
      printElapsed('timeEnd', `${label}`, []);
      starts.delete(`${label}`);
    },
  };
}

module.exports = { consoleMethods };
