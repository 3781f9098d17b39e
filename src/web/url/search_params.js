'use strict';

const { EntryList, makeIterable } = require('../entry_list');
const { makeInterface, toText } = require('../fetch/support');

const errors = () => require('../../agent/errors');

/** @param {string} text */
function decode(text) {
  const spaced = text.replaceAll('+', ' ');
  if (!spaced.includes('%')) return spaced;
  const bytes = require('whatwg-url').percentDecodeString(spaced);
  return require('../encoding/bytes_binding').decode(bytes, 'utf8');
}

/** @param {string} mark */
const escapeMark = (mark) =>
  mark === '%20' ? '+' : `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;

/** @param {string} text */
const encode = (text) => encodeURIComponent(text).replace(/[!'()~]|%20/g, escapeMark);

/** @param {string} query without its `?` */
function parse(query) {
  /** @type {EntryList<string>} */
  const list = new EntryList();
  for (const field of query.split('&')) {
    const [name] = field.split('=', 1);
    if (field) list.append(decode(name), decode(field.slice(name.length + 1)));
  }
  return list;
}

/** @param {EntryList<string>} list */
function serialize(list) {
  return list.all.map(([name, value]) => `${encode(name)}=${encode(value)}`).join('&');
}

/** @param {any} init pairs, or an object */
function listFrom(init) {
  /** @type {EntryList<string>} */
  const list = new EntryList();
  const iterate = init[Symbol.iterator] ?? undefined;
  if (iterate === undefined) {
    for (const key of Reflect.ownKeys(init)) {
      if (Object.getOwnPropertyDescriptor(init, key)?.enumerable)
        list.set(toText(key), toText(init[key]));
    }
    return list;
  }
  if (typeof iterate !== 'function')
    throw errors().codedError(TypeError, 'ERR_ARG_NOT_ITERABLE', 'Query pairs must be iterable');
  for (const given of init) {
    const isIterable = Object(given) === given && typeof given[Symbol.iterator] === 'function';
    const pair = isIterable ? Array.from(given, toText) : [];
    if (pair.length !== 2) {
      const message = 'Each query pair must be an iterable [name, value] tuple';
      throw errors().codedError(TypeError, 'ERR_INVALID_TUPLE', message);
    }
    list.append(pair[0], pair[1]);
  }
  return list;
}

/** @typedef {{list: EntryList<string>, isChanged: boolean}} State */

/** @type {(params: unknown) => State} */
let stateOf;

/**
 * Checks a call, and gives the list.
 * @param {unknown} params
 * @param {number} count of its arguments
 * @param {string[]} names of those that it needs
 */
function listOf(params, count = 0, ...names) {
  const { list } = stateOf(params);
  if (count < names.length) throw errors().missingArgs(...names);
  return list;
}

class URLSearchParams {
  /** @type {State} */
  #state;

  static {
    stateOf = (params) => {
      if (typeof params === 'object' && params && #state in params) return params.#state;
      throw errors().invalidThis('URLSearchParams');
    };
  }

  /** @param {unknown} init */
  constructor(init = '') {
    const list = Object(init) === init ? listFrom(init) : parse(toText(init).replace(/^\?/, ''));
    this.#state = { list, isChanged: false };
  }

  get size() {
    return listOf(this).size;
  }

  /** @param {unknown} name @param {unknown} value */
  append(name, value) {
    listOf(this, arguments.length, 'name', 'value').append(toText(name), toText(value));
    this.#state.isChanged = true;
  }

  /** @param {unknown} name @param {unknown} value */
  delete(name, value = undefined) {
    const list = listOf(this, arguments.length, 'name');
    const [key, text] = [toText(name), value === undefined ? value : toText(value)];
    list.delete(key, (entry) => text === undefined || entry[1] === text);
    this.#state.isChanged = true;
  }

  /** @param {unknown} name */
  get(name) {
    return listOf(this, arguments.length, 'name').named(toText(name))[0]?.[1] ?? null;
  }

  /** @param {unknown} name */
  getAll(name) {
    const entries = listOf(this, arguments.length, 'name').named(toText(name));
    return entries.map(([, value]) => value);
  }

  /** @param {unknown} name @param {unknown} value */
  has(name, value = undefined) {
    const entries = listOf(this, arguments.length, 'name').named(toText(name));
    const text = value === undefined ? value : toText(value);
    return entries.some((entry) => text === undefined || entry[1] === text);
  }

  /** @param {unknown} name @param {unknown} value */
  set(name, value) {
    listOf(this, arguments.length, 'name', 'value').set(toText(name), toText(value));
    this.#state.isChanged = true;
  }

  sort() {
    listOf(this).sort();
    this.#state.isChanged = true;
  }

  toString() {
    return serialize(listOf(this));
  }

  /** @param {number} depth @param {import('node:util').InspectOptionsStylized} options */
  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    const { all } = listOf(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    const { inspect, stripVTControlCharacters } = require('../../agent/inspect/inspect');
    const { name } = this.constructor;
    const pairs = all.map((pair) => pair.map((text) => inspect(text, options)).join(' => '));
    const line = pairs.join(', ');
    if (stripVTControlCharacters(line).length > Number(options.breakLength))
      return `${name} {\n  ${pairs.join(',\n  ')} }`;
    return line ? `${name} { ${line} }` : `${name} {}`;
  }
}

makeIterable(URLSearchParams, listOf);
makeInterface(URLSearchParams);

/**
 * For the URL that owns them: their query, if they have changed since it last asked.
 * @param {URLSearchParams} params
 */
function takeChangedQuery(params) {
  const state = stateOf(params);
  if (!state.isChanged) return undefined;
  state.isChanged = false;
  return serialize(state.list);
}

/** @param {URLSearchParams} params @param {string | null} query their URL's new one */
function followQuery(params, query) {
  Object.assign(stateOf(params), { list: parse(query ?? ''), isChanged: false });
}

module.exports = { URLSearchParams, followQuery, takeChangedQuery };
