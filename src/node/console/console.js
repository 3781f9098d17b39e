'use strict';
// console.Console: a console on any pair of streams.

const { streamPrinter } = require('./printer');
const { consoleMethods } = require('../../web/console/methods');
const { codedError } = require('../../agent/errors');
const { validateInteger, validateObject, validateOneOf } = require('../../agent/validate');

const ownMethods = Symbol('methods');
const MOST_INDENTATION = 1000;

/**
 * @param {any} stream
 * @param {string} name
 */
function validateStream(stream, name) {
  if (typeof stream?.write === 'function') return;
  const message = `Console expects a writable stream instance for ${name}`;
  throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', message);
}

/** @param {any} options */
function validateOptions({ colorMode, groupIndentation = 0, inspectOptions = {} }) {
  if (colorMode !== undefined) validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  validateInteger(groupIndentation, 'groupIndentation', 0, MOST_INDENTATION);
  validateObject(inspectOptions, 'options.inspectOptions');
  if (colorMode === undefined || inspectOptions.colors === undefined) return;
  const message =
    'Option "options.inspectOptions.color" cannot be used in combination with option "colorMode"';
  throw codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', message);
}

/**
 * A function, not a class: it may be called without `new`.
 * @this {any}
 * @param {any} first the options, or the stream for output
 * @param {any[]} rest the stream for errors, and whether to ignore failed writes
 */
function Console(first, ...rest) {
  if (!new.target) return Reflect.construct(Console, [first, ...rest]);
  const isPositional = !first || typeof first.write === 'function';
  const options = isPositional ? { stdout: first, stderr: rest[0], ignoreErrors: rest[1] } : first;
  const { stdout, stderr = stdout } = options;
  validateStream(stdout, 'stdout');
  validateStream(stderr, 'stderr');
  validateOptions(options);

  /** @param {1 | 2} number */
  const streamOf = (number) => (number === 1 ? this._stdout : this._stderr);
  Object.defineProperties(this, {
    _stdout: { value: stdout, writable: true, configurable: true },
    _stderr: { value: stderr, writable: true, configurable: true },
    [Symbol.toStringTag]: { value: 'console', configurable: true },
    [ownMethods]: { value: consoleMethods(streamPrinter({ ...options, streamOf })) },
  });
  // By way of the prototype, so that a subclass's methods are the ones that get bound.
  for (const name of Object.keys(Console.prototype))
    this[name] = Object.defineProperty(this[name].bind(this), 'name', { value: name });
  return this;
}

for (const name of Object.keys(consoleMethods(streamPrinter({ streamOf: () => null })))) {
  /**
   * @this {any}
   * @param {unknown[]} args
   */
  const forward = function (...args) {
    this[ownMethods][name](...args);
  };
  Reflect.set(Console.prototype, name, Object.defineProperty(forward, 'name', { value: name }));
}

Object.defineProperty(Console, Symbol.hasInstance, {
  value: (/** @type {any} */ value) =>
    value === require('../../web/console/console_binding').console || Boolean(value?.[ownMethods]),
});

module.exports = { Console };
