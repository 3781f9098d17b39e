'use strict';
// The few options of V8's that mean something on gyre's engine.

const { isMainThread } = require('../../agent/agent_binding');

/** A call takes about this many times as much of the stack as on V8. */
const STACK_SCALE = 6;
const KILOBYTE = 1024;

const flags = {
  /** @type {Function | undefined} What new contexts are given. */
  gc: undefined,
};

/** @param {{execution?: string}} [options] */
function gc(options) {
  require('../process/process_binding').gc();
  return options?.execution === 'async' ? Promise.resolve() : undefined;
}

/** @type {Record<string, (value: string | undefined) => unknown>} */
const SETTERS = {
  __proto__: /** @type {any} */ (null),
  '--expose-gc': () => (flags.gc = gc),
  '--no-expose-gc': () => (flags.gc = undefined),
  '--stack-size': (size) =>
    isMainThread &&
    require('../process/usage_binding').lowerStackLimit(Number(size) * KILOBYTE * STACK_SCALE),
  '--stack-trace-limit': (count) => (Error.stackTraceLimit = Number(count)),
};

/** Those that the program was started with. */
function applyOptions() {
  const options = require('../process/options');
  if (options.has('--expose-gc') || options.has('--expose_gc')) {
    Object.assign(globalThis, { gc: (flags.gc = gc) });
  }
  for (const name of ['--stack-size', '--stack-trace-limit']) {
    for (const value of options.valuesOf(name).slice(-1)) SETTERS[name](value);
  }
  if (options.has('--disallow-code-generation-from-strings'))
    require('../vm/vm_binding').mainRealm.forbidEval();
}

/** @param {string} text */
function setFlagsFromString(text) {
  require('../../agent/validate').validateString(text, 'flags');
  for (const word of text.split(/\s+/).filter(Boolean)) {
    const [name, value] = word.split('=');
    const set = SETTERS[name.replaceAll('_', '-')];
    if (!set) throw require('../../agent/errors').missingApi(`V8's option ${name}`);
    set(value);
  }
}

module.exports = { STACK_SCALE, applyOptions, flags, setFlagsFromString };
