'use strict';
// Marks and measures, and those who observe them.

const {
  PerformanceMark,
  PerformanceMeasure,
  PerformanceObserverEntryList,
  checkedTime,
  copyOf,
  permit,
} = require('./entries');
const { now, reportError, webHost } = require('../../agent/agent_binding');
const { codedError, invalidArgValue, missingArgs } = require('../../agent/errors');
const { validateFunction, validateObject, validateString } = require('../../agent/validate');

/**
 * @typedef {import('./entries').PerformanceEntry} Entry
 * @typedef {{types: Set<string>, records: Entry[], deliver: () => void}} Subscription
 */

const TYPES = Object.freeze(webHost.entryTypes);

/** @type {Entry[]} */
let entries = [];
/** @type {Map<string, number>} */
const markTimes = new Map();
/** @type {Set<Subscription>} */
const subscriptions = new Set();
let isDeliveryQueued = false;

/**
 * @param {Subscription[]} due
 * @returns {Function | undefined} the next step
 */
function deliverFirst(due) {
  const subscription = due.shift();
  if (!subscription) return undefined;
  try {
    if (subscription.records.length > 0) subscription.deliver();
  } catch (error) {
    reportError(error);
  }
  return () => deliverFirst(due);
}

function beginDelivery() {
  isDeliveryQueued = false;
  return deliverFirst([...subscriptions].filter(({ records }) => records.length > 0));
}

/**
 * @param {Subscription} subscription
 * @param {Entry} entry
 */
function tell(subscription, entry) {
  subscription.records.push(entry);
  if (isDeliveryQueued) return;
  isDeliveryQueued = true;
  webHost.queueObservers(beginDelivery);
}

/** @param {Entry} entry */
function announce(entry) {
  for (const subscription of subscriptions) {
    if (subscription.types.has(entry.entryType)) tell(subscription, entry);
  }
}

/** @param {string} type */
function isObserved(type) {
  return [...subscriptions].some(({ types }) => types.has(type));
}

/** @param {Entry} entry */
function record(entry) {
  entries.push(entry);
  announce(entry);
  return entry;
}

/**
 * @param {string} name
 * @param {{startTime?: number, detail?: unknown}} [options]
 */
function mark(name, options) {
  const entry = new PerformanceMark(name, options);
  markTimes.set(entry.name, entry.startTime);
  return record(entry);
}

/** @param {unknown} moment a mark's name, or a time */
function timeOf(moment) {
  if (typeof moment === 'number') return checkedTime(moment, 'time');
  const time = markTimes.get(`${moment}`);
  if (time !== undefined) return time;
  const { DOMException } = require('../dom_exception');
  throw new DOMException(`The "${moment}" performance mark has not been set`, 'SyntaxError');
}

/**
 * @param {string} name
 * @param {any} startOrOptions
 * @param {string} [endMark]
 */
function measure(name, startOrOptions, endMark) {
  validateString(name, 'name');
  const options = typeof startOrOptions === 'object' ? startOrOptions : { start: startOrOptions };
  const { start, end = endMark, duration, detail } = options ?? {};
  if (start !== undefined && end !== undefined && duration !== undefined) {
    const message = 'Must not have options.start, options.end, and options.duration specified';
    throw codedError(TypeError, 'ERR_PERFORMANCE_MEASURE_INVALID_OPTIONS', message);
  }

  let startTime = start === undefined ? 0 : timeOf(start);
  let endTime = end === undefined ? now() : timeOf(end);
  if (duration !== undefined && start !== undefined) endTime = startTime + duration;
  if (duration !== undefined && end !== undefined) startTime = endTime - duration;
  const facts = { name, entryType: 'measure', startTime, duration: endTime - startTime };
  return record(new PerformanceMeasure(permit, { ...facts, detail: copyOf(detail) }));
}

/**
 * @param {'mark' | 'measure'} type
 * @param {string} [name]
 */
function clear(type, name) {
  /** @param {Entry} entry */
  const goes = (entry) =>
    entry.entryType === type && (name === undefined || entry.name === `${name}`);
  if (type === 'mark') for (const entry of entries.filter(goes)) markTimes.delete(entry.name);
  entries = entries.filter((entry) => !goes(entry));
}

function buffered() {
  return new PerformanceObserverEntryList(entries);
}

class PerformanceObserver {
  /** @type {Subscription} */
  #subscription;

  /** @param {Function} callback */
  constructor(callback) {
    validateFunction(callback, 'callback');
    const deliver = () =>
      callback.call(this, new PerformanceObserverEntryList(this.takeRecords()), this);
    this.#subscription = { types: new Set(), records: [], deliver };
  }

  static get supportedEntryTypes() {
    return TYPES;
  }

  /** @param {{entryTypes?: string[], type?: string, buffered?: boolean}} options */
  observe(options = {}) {
    validateObject(options, 'options');
    const { entryTypes, type } = options;
    if (entryTypes && type) {
      const reason = 'can not be set with options.type together';
      throw invalidArgValue('options.entryTypes', entryTypes, reason);
    }
    const subscription = this.#subscription;
    if (entryTypes) subscription.types = new Set(entryTypes);
    else if (type) subscription.types.add(type);
    else throw missingArgs('options.entryTypes', 'options.type');

    subscriptions.add(subscription);
    if (type && options.buffered) {
      for (const entry of buffered().getEntriesByType(type)) tell(subscription, entry);
    }
  }

  disconnect() {
    subscriptions.delete(this.#subscription);
    this.#subscription.types.clear();
    this.takeRecords();
  }

  takeRecords() {
    return this.#subscription.records.splice(0);
  }
}

module.exports = { PerformanceObserver, announce, buffered, clear, isObserved, mark, measure };
