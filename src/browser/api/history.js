'use strict';
// The session's history. Every entry belongs to the one page: gyre does not load another.

const { write } = require('../../agent/agent_binding');
const { DOMException } = require('../../web/dom_exception');
const { fire, queueEvent } = require('../../web/events/events_binding');
const { ORIGIN, currentUrl, setCurrentUrl } = require('../loader/address_binding');
const { resolveUrl } = require('../loader/resolve');
const binding = require('./browser_binding');
const window = /** @type {any} */ (globalThis);

/** Chromium forgets the oldest. */
const ENTRY_LIMIT = 50;

/** @type {{ url: string, state: unknown }[]} */
const entries = [{ url: currentUrl(), state: null }];
let index = 0;
/** Where the history will be once the traversals under way are done. */
let destination = 0;
/** Where each of them goes, the oldest first. @type {number[]} */
const traversals = [];
/** The script's own copy of the current entry's state. @type {unknown} */
let state = null;

/** @param {string} url */
const withoutFragment = (url) => url.split('#')[0];
/** @param {unknown} value */
const clone = (value) =>
  Object(value) === value || typeof value === 'symbol'
    ? require('../../web/messaging/structured_clone').structuredClone(value)
    : value;

/** @param {number} position */
function enter(position) {
  index = position;
  state = clone(entries[index].state);
  setCurrentUrl(entries[index].url);
}

/** @param {string} url @param {unknown} newState @param {boolean} replaces */
function record(url, newState, replaces) {
  const entry = { url, state: newState };
  if (replaces) {
    entries[index] = entry;
    return enter(index);
  }
  entries.splice(index + 1, Infinity, entry);
  if (entries.length > ENTRY_LIMIT) entries.shift();
  destination = entries.length - 1;
  enter(destination);
}

/** `popstate` comes at once, and `hashchange` from a task. @param {string} oldURL */
function announce(oldURL) {
  const newURL = currentUrl();
  if (newURL !== oldURL && withoutFragment(newURL) === withoutFragment(oldURL)) {
    queueEvent(window, new binding.HashChangeEvent('hashchange', { oldURL, newURL }));
  }
  fire(window, new binding.PopStateEvent('popstate', { state }));
}

/**
 * @param {string} reference
 * @param {boolean} [replaces] by default while the page loads, so that Back skips a redirect
 */
function navigate(reference, replaces = !binding.hasLoaded()) {
  const [oldUrl, url] = [currentUrl(), resolveUrl(reference)];
  if (url === undefined)
    throw new DOMException(`'${reference}' is not a valid URL.`, 'SyntaxError');
  if (!url.includes('#') || withoutFragment(url) !== withoutFragment(oldUrl)) {
    write(2, `gyre: the page asked to go to ${url}; it stays, since gyre does not navigate\n`);
    return;
  }
  record(url, null, replaces || url === oldUrl);
  announce(oldUrl);
}

/** @param {Element} link */
function followLink(link) {
  const url = resolveUrl(link.getAttribute('href') ?? '');
  if (url?.startsWith('javascript:')) {
    window.setTimeout(decodeURIComponent(url.slice('javascript:'.length)));
  } else if (url) {
    navigate(url, false);
  }
}

/** @param {unknown} data @param {string | null | undefined} reference @param {boolean} replaces */
function changeState(data, reference, replaces) {
  const newState = clone(data) ?? null;
  const url = reference === undefined || reference === null ? currentUrl() : resolveUrl(reference);
  if (!url?.startsWith(`${ORIGIN}/`)) {
    const message = `A history entry for '${reference}' cannot be made in a page of another origin.`;
    throw new DOMException(message, 'SecurityError');
  }
  record(url, newState, replaces);
}

/** @param {number} distance */
function traverse(distance) {
  if (distance === 0)
    throw require('../../agent/errors').missingApi('history.go(0), which reloads,');
  // The entry is picked now: one that is added in the meantime does not change the target.
  const position = destination + distance;
  if (!entries[position]) return;
  destination = position;
  traversals.push(position);
  binding.queueTraversal(arrive);
}

function arrive() {
  const position = /** @type {number} */ (traversals.shift());
  if (!entries[position] || position === index) return;
  const oldUrl = currentUrl();
  if (destination === index) destination = position;
  enter(position);
  announce(oldUrl);
}

const history = {
  scrollRestoration: 'auto',
  get length() {
    return entries.length;
  },
  get state() {
    return state;
  },
  /** @param {unknown} data @param {string} _title @param {string} [url] */
  pushState: (data, _title, url) => changeState(data, url, false),
  /** @param {unknown} data @param {string} _title @param {string} [url] */
  replaceState: (data, _title, url) => changeState(data, url, true),
  back: () => traverse(-1),
  forward: () => traverse(1),
  go: (distance = 0) => traverse(distance | 0),
  [Symbol.toStringTag]: 'History',
};

module.exports = { history, navigate, followLink };
