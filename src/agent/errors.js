'use strict';
// Errors with Node's classes, codes and messages.

/** @typedef {Error & {code: string} & Record<string, any>} CodedError */

const TYPE_NAME = /^(?:string|function|number|object|boolean|bigint|symbol|Function|Object)$/;
const CLASS_NAME = /^[A-Z][a-zA-Z0-9]*$/;

/**
 * @param {unknown} value
 * @param {import('node:util').InspectOptions} [options]
 */
function inspect(value, options) {
  return require('./inspect/inspect').inspect(value, options);
}

/** @this {CodedError} */
function toString() {
  return `${this.name} [${this.code}]: ${this.message}`;
}

/**
 * As in Node, the code shows in the stack and in `toString()`, but not in `name`.
 * @param {ErrorConstructor} Class
 * @param {string} code
 * @param {string} message
 * @returns {CodedError}
 */
function codedError(Class, code, message) {
  const error = /** @type {CodedError} */ (new Class(message));
  error.code = code;
  Object.defineProperty(error, 'toString', { value: toString, writable: true, configurable: true });
  // With Error.prepareStackTrace, a stack can be anything.
  if (typeof error.stack === 'string')
    error.stack = error.stack.replace(Class.name, `$& [${code}]`);
  return error;
}

/**
 * For an API of the real host that gyre lacks.
 * @param {string} api
 */
function missingApi(api) {
  return codedError(Error, 'ERR_NOT_SUPPORTED', `${api} is not supported in gyre`);
}

/**
 * Functions that only throw: `missingFunctions('tls', ['connect'])`. `new` reaches them too.
 * @param {string} owner
 * @param {string[]} names
 * @returns {Record<string, () => never>}
 */
function missingFunctions(owner, names) {
  const entries = names.map((name) => {
    function missing() {
      throw missingApi(`${owner}.${name}`);
    }
    return [name, Object.defineProperty(missing, 'name', { value: name })];
  });
  return Object.fromEntries(entries);
}

class AbortError extends Error {
  /**
   * @param {string} [message]
   * @param {{cause?: unknown}} [options]
   */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

/** @param {AbortSignal | undefined} signal one that has aborted */
function abortError(signal) {
  return new AbortError(undefined, { cause: signal?.reason });
}

/**
 * "a", "a or b", "a, b, or c"
 * @param {string[]} items
 * @param {string} conjunction
 */
function listOf(items, conjunction) {
  if (items.length < 3) return items.join(` ${conjunction} `);
  return `${items.slice(0, -1).join(', ')}, ${conjunction} ${items.at(-1)}`;
}

/**
 * What follows "Received".
 * @param {any} value
 */
function describeValue(value) {
  if (value === null || value === undefined) return `${value}`;
  switch (typeof value) {
    case 'function':
      return `function ${value.name}`;
    case 'object':
      if (value.constructor && 'name' in value.constructor) {
        return `an instance of ${value.constructor.name}`;
      }
      return inspect(value, { depth: -1 });
    case 'string': {
      const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
      return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
    }
    case 'bigint':
      return `type bigint (${value}n)`;
    default:
      return `type ${typeof value} (${Object.is(value, -0) ? '-0' : String(value)})`;
  }
}

/**
 * "of type string or an instance of Buffer"
 * @param {string[]} expected
 */
function describeExpected(expected) {
  let types = expected.filter((name) => TYPE_NAME.test(name)).map((name) => name.toLowerCase());
  const rest = expected.filter((name) => !TYPE_NAME.test(name));
  const classes = rest.filter((name) => CLASS_NAME.test(name));
  const others = rest.filter((name) => !CLASS_NAME.test(name));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((name) => name !== 'object');
    classes.push('Object');
  }

  const parts = [];
  if (types.length > 0) {
    parts.push(`${types.length > 1 ? 'one of' : 'of'} type ${listOf(types, 'or')}`);
  }
  if (classes.length > 0) parts.push(`an instance of ${listOf(classes, 'or')}`);
  if (others.length > 1) parts.push(`one of ${listOf(others, 'or')}`);
  if (others.length === 1) parts.push(/[A-Z]/.test(others[0]) ? `an ${others[0]}` : others[0]);
  return parts.join(' or ');
}

/** @param {string} name */
function kindOf(name) {
  return name.includes('.') ? 'property' : 'argument';
}

/**
 * @param {string} name
 * @param {string | string[]} expected type names, class names or phrases
 * @param {unknown} value
 */
function invalidArgType(name, expected, value) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${kindOf(name)}`;
  const wanted = describeExpected([expected].flat());
  const message = `The ${subject} must be ${wanted}. Received ${describeValue(value)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {string} [reason]
 * @param {ErrorConstructor} [Class]
 */
function invalidArgValue(name, value, reason = 'is invalid', Class = TypeError) {
  const text = inspect(value);
  const shown = text.length > 128 ? `${text.slice(0, 128)}...` : text;
  const message = `The ${kindOf(name)} '${name}' ${reason}. Received ${shown}`;
  return codedError(Class, 'ERR_INVALID_ARG_VALUE', message);
}

/**
 * @param {string} name
 * @param {string} range ">= 0 && <= 255", "an integer"
 * @param {any} value
 */
function outOfRange(name, range, value) {
  const isWhole = Number.isInteger(value) || typeof value === 'bigint';
  const isHuge = isWhole && (value > 2 ** 32 || value < -(2 ** 32));
  const shown = isHuge ? inspect(value).replace(/\B(?=(\d{3})+n?$)/g, '_') : inspect(value);
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {(string | string[])[]} names an array lists alternatives */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${[name].flat().join('" or "')}"`);
  const subject = `${listOf(quoted, 'and')} argument${names.length > 1 ? 's' : ''}`;
  return codedError(TypeError, 'ERR_MISSING_ARGS', `The ${subject} must be specified`);
}

/**
 * @param {string} expected
 * @param {string} name the function that returned it
 * @param {unknown} value
 */
function invalidReturnValue(expected, name, value) {
  const message =
    `Expected ${expected} to be returned from the "${name}" function ` +
    `but got ${describeValue(value)}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {string} type */
function invalidThis(type) {
  return codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);
}

function illegalConstructor() {
  return codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');
}

/**
 * A string as it is, and any other value as `%s` shows it.
 * @param {unknown} value
 */
function plainly(value) {
  return typeof value === 'string' ? value : require('./inspect/inspect').format('%s', value);
}

/** @param {unknown} encoding */
function unknownEncoding(encoding) {
  return codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${plainly(encoding)}`);
}

module.exports = {
  AbortError,
  abortError,
  codedError,
  describeValue,
  illegalConstructor,
  invalidArgType,
  invalidArgValue,
  invalidReturnValue,
  invalidThis,
  missingApi,
  missingArgs,
  missingFunctions,
  outOfRange,
  plainly,
  unknownEncoding,
};
