'use strict';
// The less usual arguments of postMessage() and its kin.

const { webHost } = require('../../agent/agent_binding');

/**
 * @param {unknown} value
 * @returns {value is Record<PropertyKey, any>}
 */
const isObject = (value) => Object(value) === value;

/**
 * What an iterable object gives; `undefined` for anything else, even if that shows only half-way.
 * @param {unknown} value
 */
function itemsOf(value) {
  const iterate = isObject(value) ? value[Symbol.iterator] : undefined;
  const iterator = typeof iterate === 'function' ? iterate.call(value) : undefined;
  const next = isObject(iterator) ? iterator.next : undefined;
  if (typeof next !== 'function') return undefined;
  for (const items = []; ;) {
    const step = next.call(iterator);
    if (!isObject(step)) return undefined;
    if (step.done) return items;
    items.push(step.value);
  }
}

/**
 * The `transfer` of an options dictionary.
 * @param {unknown} options
 * @param {string} api
 */
function transferOfOptions(options, api) {
  /** @param {string} fault */
  const refuse = (fault) =>
    webHost.typeError('ERR_INVALID_ARG_TYPE', `Failed to execute ${api}: ${fault}`);
  if (options === undefined || options === null) return undefined;
  if (!isObject(options)) throw refuse('Options cannot be converted to a dictionary');
  const { transfer } = options;
  if (transfer === undefined) return undefined;
  const items = itemsOf(transfer);
  if (!items) throw refuse('transfer in Options cannot be converted to sequence.');
  const index = items.findIndex((item) => !isObject(item));
  if (index >= 0) throw refuse(`transfer in Options[${index}] is not an object.`);
  return items;
}

/**
 * The transfer list of a call `postMessage(value, list | options)`.
 * @param {unknown[]} args
 */
function transferOfPost(...args) {
  if (args.length === 0) {
    throw webHost.typeError('ERR_MISSING_ARGS', 'Not enough arguments to MessagePort.postMessage');
  }
  return webHost.transferOfPost(args[1] ?? {});
}

/**
 * The dictionary of `new MessageEvent(type, init)`, with its ports read once and checked.
 * @param {unknown} type
 * @param {unknown} init
 */
function checkEventInit(type, init) {
  if (!isObject(init)) return init;
  const { isPort } = require('./messaging_binding');
  /** @param {unknown} value */
  const show = (value) => require('../../agent/inspect/inspect').inspect(value);
  /** @param {string} fault */
  const refuse = (fault) => new TypeError(`MessageEvent constructor: ${fault}.`);
  /** @type {(name: string, value: unknown) => void} */
  const requirePort = (name, value) => {
    if (isPort(value)) return;
    throw refuse(
      `Expected eventInitDict.${name} ("${show(value)}") to be an instance of MessagePort`,
    );
  };

  const { source = null, ports: given = [] } = init;
  if (source !== null && !webHost.isMessageSource(source)) requirePort('source', source);
  const ports = itemsOf(given);
  if (!ports) throw refuse(`eventInitDict.ports (${show(given)}) is not iterable`);
  ports.forEach((port, index) => requirePort(`ports[${index}]`, port));
  return Object.create(init, { ports: { value: ports } });
}

module.exports = { isObject, itemsOf, transferOfOptions, transferOfPost, checkEventInit };
