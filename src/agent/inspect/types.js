'use strict';
// Node's `util.types`: what a value really is, whatever its prototype or tag claims.

const {
  ARGUMENTS_CLASS,
  MAPPED_ARGUMENTS_CLASS,
  PROMISE_CLASS,
  classOf,
} = require('./introspect_binding');

/** @typedef {(value: unknown) => boolean} Test */

/**
 * @param {number[]} classes
 * @returns {Test}
 */
function ofClass(...classes) {
  return (value) => classes.includes(classOf(value));
}

/** @param {unknown[]} samples */
function like(...samples) {
  return ofClass(...samples.map(classOf));
}

const TypedArray = Object.getPrototypeOf(Uint8Array);
const tagGetter = /** @type {() => string | undefined} */ (
  Object.getOwnPropertyDescriptor(TypedArray.prototype, Symbol.toStringTag)?.get
);

/**
 * @param {string} name
 * @returns {Test}
 */
function typedArray(name) {
  return (value) => tagGetter.call(value) === name;
}

/** @param {unknown} value */
function isTypedArray(value) {
  return tagGetter.call(value) !== undefined;
}

const isProxy = like(new Proxy({}, {}));
const isOrdinary = like({});

/**
 * There is no sample to compare with, short of loading a module.
 * @param {any} value
 */
function isModuleNamespaceObject(value) {
  if (classOf(value) === 0 || isOrdinary(value) || isProxy(value)) return false;
  return Object.getPrototypeOf(value) === null && value[Symbol.toStringTag] === 'Module';
}

function* generator() {}
async function* asyncGenerator() {}
async function asyncFunction() {}

module.exports = {
  isAnyArrayBuffer: like(new ArrayBuffer(0), new SharedArrayBuffer(0)),
  isArgumentsObject: ofClass(ARGUMENTS_CLASS, MAPPED_ARGUMENTS_CLASS),
  isArrayBuffer: like(new ArrayBuffer(0)),
  isArrayBufferView: ArrayBuffer.isView,
  isAsyncFunction: like(asyncFunction, asyncGenerator),
  isBigInt64Array: typedArray('BigInt64Array'),
  isBigIntObject: like(Object(0n)),
  isBigUint64Array: typedArray('BigUint64Array'),
  isBooleanObject: like(Object(false)),
  isBoxedPrimitive: like(...[0, 0n, '', false, Symbol.iterator].map(Object)),
  isCryptoKey: (/** @type {unknown} */ value) => require('./key_records').cryptoKeys.has(value),
  isDataView: like(new DataView(new ArrayBuffer(0))),
  isDate: like(new Date(0)),
  isExternal: () => false,
  isFloat16Array: typedArray('Float16Array'),
  isFloat32Array: typedArray('Float32Array'),
  isFloat64Array: typedArray('Float64Array'),
  isGeneratorFunction: like(generator, asyncGenerator),
  isGeneratorObject: like(generator(), asyncGenerator()),
  isInt16Array: typedArray('Int16Array'),
  isInt32Array: typedArray('Int32Array'),
  isInt8Array: typedArray('Int8Array'),
  isKeyObject: (/** @type {unknown} */ value) => require('./key_records').keyObjects.has(value),
  isMap: like(new Map()),
  isMapIterator: like(new Map().keys()),
  isModuleNamespaceObject,
  isNativeError: like(new Error()),
  isNumberObject: like(Object(0)),
  isPromise: (/** @type {unknown} */ value) => classOf(value) === PROMISE_CLASS,
  isProxy,
  isRegExp: like(/./),
  isSet: like(new Set()),
  isSetIterator: like(new Set().keys()),
  isSharedArrayBuffer: like(new SharedArrayBuffer(0)),
  isStringObject: like(Object('')),
  isSymbolObject: like(Object(Symbol.iterator)),
  isTypedArray,
  isUint16Array: typedArray('Uint16Array'),
  isUint32Array: typedArray('Uint32Array'),
  isUint8Array: typedArray('Uint8Array'),
  isUint8ClampedArray: typedArray('Uint8ClampedArray'),
  isWeakMap: like(new WeakMap()),
  isWeakSet: like(new WeakSet()),
};
