'use strict';
// Node's three kinds of deep equality. In the partial kind, `b` need only be contained in `a`.

const { extraKeysOf } = require('../../agent/inspect/inspect_internals');
const { bytesOf } = require('../../web/encoding/bytes');
const { compare } = require('../../web/encoding/bytes_binding');
const { classOf } = require('../../agent/inspect/introspect_binding');
const types = require('../../agent/inspect/types');

const { propertyIsEnumerable, toString } = Object.prototype;
const { getTime } = Date.prototype;
const REGEXP_FIELDS = ['source', 'flags', 'lastIndex'];
const ERROR_FIELDS = ['message', 'name', 'cause', 'errors'];

/** @param {unknown} value */
function isObject(value) {
  return typeof value === 'object' && value !== null;
}

/** @param {any} value */
function isList(value) {
  return Array.isArray(value) || types.isTypedArray(value);
}

/** @param {any} value */
function isError(value) {
  return value instanceof Error || types.isNativeError(value);
}

/**
 * @param {any} box
 * @returns {unknown}
 */
function unbox(box) {
  const Class = [Number, String, Boolean, BigInt, Symbol].find(
    (make) => classOf(Object(/** @type {Function} */ (make)(0))) === classOf(box),
  );
  return /** @type {any} */ (Class).prototype.valueOf.call(box);
}

/**
 * What inherits from a plain object is still a plain object.
 * @param {object} a
 * @param {object} b
 */
function haveSameClass(a, b) {
  if (Object.getPrototypeOf(a) === Object.getPrototypeOf(b)) return true;
  return a.constructor === Object && b.constructor === Object;
}

class Comparison {
  /** @type {Set<object>} Those being compared. Two cycles are equal if they close together. */
  #underWay = new Set();

  /** @param {'loose' | 'strict' | 'partial'} kind */
  constructor(kind, skipsPrototypes = false) {
    this.isLoose = kind === 'loose';
    this.isPartial = kind === 'partial';
    this.checksPrototypes = kind === 'strict' && !skipsPrototypes;
  }

  /**
   * @param {any} a
   * @param {any} b
   * @returns {boolean}
   */
  equal(a, b) {
    if (Object.is(a, b)) return true;
    // eslint-disable-next-line eqeqeq
    if (!isObject(a) && !isObject(b)) return this.isLoose && a == b;
    if (!isObject(a) || !isObject(b) || !this.#sameKind(a, b)) return false;

    const underWay = this.#underWay;
    if (underWay.has(a) || underWay.has(b)) return underWay.has(a) && underWay.has(b);
    underWay.add(a).add(b);
    const isEqual = this.#sameContents(a, b) && this.#sameProperties(a, b);
    underWay.delete(a);
    underWay.delete(b);
    return isEqual;
  }

  /**
   * @param {object} a
   * @param {object} b
   */
  #sameKind(a, b) {
    if (this.checksPrototypes && !haveSameClass(a, b)) return false;
    if (toString.call(a) !== toString.call(b)) return false;
    const { isArray } = Array;
    const { isMap, isSet, isDate, isRegExp, isBoxedPrimitive, isAnyArrayBuffer } = types;
    const tests = [
      isArray,
      isError,
      isMap,
      isSet,
      isDate,
      isRegExp,
      isBoxedPrimitive,
      isAnyArrayBuffer,
    ];
    return tests.every((test) => test(a) === test(b));
  }

  /**
   * What objects of one kind hold, other than properties.
   * @param {any} a
   * @param {any} b
   */
  #sameContents(a, b) {
    if (Array.isArray(a)) return this.#sameElements(a, b);
    if (ArrayBuffer.isView(a) || types.isAnyArrayBuffer(a)) return this.#sameBytes(a, b);
    if (types.isMap(a) || types.isSet(a)) return this.#sameMembers(a, b);
    if (types.isDate(a)) return Object.is(getTime.call(a), getTime.call(b));
    if (types.isRegExp(a)) return REGEXP_FIELDS.every((key) => a[key] === b[key]);
    if (types.isBoxedPrimitive(a)) return Object.is(unbox(a), unbox(b));
    if (isError(a)) return ERROR_FIELDS.every((key) => this.#sameErrorField(a, b, key));
    if (a[Symbol.toStringTag] === 'URL') return a.href === b.href;
    if (types.isKeyObject(a)) return types.isKeyObject(b) && a.equals(b);
    if (types.isCryptoKey(a)) return types.isCryptoKey(b) && this.#sameCryptoKey(a, b);
    return !types.isWeakMap(a) && !types.isWeakSet(a) && !types.isPromise(a);
  }

  /**
   * @param {any} a
   * @param {any} b
   */
  #sameCryptoKey(a, b) {
    const { from } = require('../crypto/key_object').KeyObject;
    const fields = ['extractable', 'algorithm', 'usages'];
    return fields.every((field) => this.equal(a[field], b[field])) && from(a).equals(from(b));
  }

  /**
   * @param {any} a
   * @param {any} b
   * @param {string} key
   */
  #sameErrorField(a, b, key) {
    if (key === 'cause' && Object.hasOwn(b, key) && !Object.hasOwn(a, key)) return false;
    if (this.isPartial && (b[key] === undefined || b[key] === '')) return true;
    if (key === 'cause' && Object.hasOwn(a, key) !== Object.hasOwn(b, key)) return false;
    return this.equal(a[key], b[key]);
  }

  /**
   * @param {any} a
   * @param {any} b
   */
  #sameElements(a, b) {
    if (this.isPartial) return this.#isSubsequence(a, b);
    if (a.length !== b.length) return false;
    for (let i = 0; i < a.length; i++) {
      if (i in a !== i in b && !(this.isLoose && b[i] === null)) return false;
      if (!this.equal(a[i], b[i])) return false;
    }
    return true;
  }

  /**
   * @param {ArrayLike<unknown>} whole
   * @param {ArrayLike<unknown>} part
   */
  #isSubsequence(whole, part) {
    let matched = 0;
    for (let i = 0; i < whole.length && matched < part.length; i++) {
      if (!(matched in part) || (i in whole && this.equal(whole[i], part[matched]))) matched++;
    }
    return matched === part.length;
  }

  /**
   * @param {any} a
   * @param {any} b
   */
  #sameBytes(a, b) {
    // Here alone 0 equals -0, and NaN does not equal itself.
    if (this.isLoose && isList(a))
      return a.length === b.length && Array.prototype.every.call(a, (n, i) => n === b[i]);
    if (this.isPartial) return this.#isSubsequence(bytesOf(a), bytesOf(b));
    return compare(bytesOf(a), bytesOf(b)) === 0;
  }

  /**
   * Each entry of `b` needs one of `a` to itself. A Set's entries are its members, twice.
   * @param {any} a
   * @param {any} b
   */
  #sameMembers(a, b) {
    const isMap = types.isMap(a);
    // Either may have lost its prototype, so the methods are borrowed.
    const { entries, get, has } = /** @type {any} */ (isMap ? Map : Set).prototype;
    const [ofA, ofB] = [[...entries.call(a)], [...entries.call(b)]];
    if (this.isPartial ? ofA.length < ofB.length : ofA.length !== ofB.length) return false;
    /** @param {unknown[]} entry */
    const lacksTwin = ([key]) =>
      !has.call(a, key) ||
      !has.call(b, key) ||
      (isMap && !this.equal(get.call(a, key), get.call(b, key)));

    const spare = ofA.filter(lacksTwin);
    return ofB.filter(lacksTwin).every(([key, value]) => {
      const index = spare.findIndex(
        (entry) => this.equal(entry[0], key) && (!isMap || this.equal(entry[1], value)),
      );
      return index >= 0 && spare.splice(index, 1);
    });
  }

  /** @param {object} object */
  #keysOf(object) {
    const keys = isList(object)
      ? extraKeysOf(object, true)
      : Reflect.ownKeys(object).filter((key) => propertyIsEnumerable.call(object, key));
    return this.isLoose ? keys.filter((key) => typeof key === 'string') : keys;
  }

  /**
   * @param {any} a
   * @param {any} b
   */
  #sameProperties(a, b) {
    const keys = this.#keysOf(b);
    if (!this.isPartial && keys.length !== this.#keysOf(a).length) return false;
    for (const key of keys) {
      if (!propertyIsEnumerable.call(a, key) || !this.equal(a[key], b[key])) return false;
    }
    return true;
  }
}

/**
 * @param {unknown} a
 * @param {unknown} b
 * @param {'loose' | 'strict' | 'partial'} kind
 */
function isDeepEqual(a, b, kind, skipsPrototypes = false) {
  return new Comparison(kind, skipsPrototypes).equal(a, b);
}

module.exports = { isDeepEqual };
