'use strict';
// What interfaces written in C leave to JavaScript.

/** What Node's errors call the parameters. @type {Record<string, string[] | undefined>} */
const PARAMETERS = {
  addEventListener: ['type', 'listener'],
  removeEventListener: ['type', 'listener'],
  dispatchEvent: ['event'],
  any: ['signals'],
};

/** What Node's `inspect` shows of each interface. @type {Record<string, string[] | undefined>} */
const SHOWN = {
  Event: ['type', 'defaultPrevented', 'cancelable', 'timeStamp'],
  AbortController: ['signal'],
  AbortSignal: ['aborted'],
};

/** @param {any} value */
function toSequence(value) {
  if (Object(value) === value && typeof value[Symbol.iterator] === 'function') return [...value];
  const message = 'The value cannot be converted to a sequence.';
  throw require('../agent/errors').codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {number} index in the list of `AbortSignal.any()` */
function throwNoSignal(index) {
  const message = `signals[${index}] is not of type AbortSignal.`;
  throw require('../agent/agent_binding').webHost.typeError('ERR_INVALID_ARG_TYPE', message);
}

/** @param {string} name of a function or a constructor */
function throwMissingArguments(name) {
  throw require('../agent/errors').missingArgs(...(PARAMETERS[name] ?? ['type']));
}

/** @param {any} prototype */
function addInspector(prototype) {
  const tag = prototype[Symbol.toStringTag];
  const names = SHOWN[tag] ?? [];
  Object.defineProperty(prototype, Symbol.for('nodejs.util.inspect.custom'), {
    writable: true,
    configurable: true,
    /** @this {any} @param {number} depth @param {{depth?: number | null}} options */
    value(depth, options) {
      const shown = Object.fromEntries(names.map((name) => [name, this[name]]));
      if (depth < 0 && tag === 'AbortSignal') return `[${this.constructor.name}]`;
      if (depth < 0 && tag !== 'AbortController') return this.constructor.name;
      const inner = options.depth === null ? null : Number(options.depth) - 1;
      const { inspect } = require('../agent/inspect/inspect');
      return `${this.constructor.name} ${inspect(shown, { ...options, depth: inner })}`;
    },
  });
}

module.exports = {
  freeze: Object.freeze,
  toSequence,
  throwMissingArguments,
  throwNoSignal,
  addInspector,
};
