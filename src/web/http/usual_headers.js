'use strict';
// The headers that a request's settings ask for.

const { headerValue } = require('../fetch/support');

/** @typedef {import('../fetch/transport').Outgoing} Outgoing */

/**
 * @param {Outgoing['headers']} headers
 * @param {Record<string, string | undefined>} defaults for those that are not among them
 */
function withDefaults(headers, defaults) {
  const all = [...headers];
  for (const [name, value] of Object.entries(defaults))
    if (value && headerValue(headers, name) === undefined) all.push([name, value]);
  return all;
}

/**
 * gyre has no cache, but there may be some on the way.
 * @param {Outgoing} request
 * @returns {Record<string, string>}
 */
function cacheHeadersFor({ headers, settings: { cache } = {} }) {
  const isConditional = headers.some(([name]) =>
    /^if-(range|(none-)?match|(un)?modified-since)$/i.test(name),
  );
  if (cache === 'no-store' || cache === 'reload' || (cache === 'default' && isConditional))
    return { pragma: 'no-cache', 'cache-control': 'no-cache' };
  return cache === 'no-cache' ? { 'cache-control': 'max-age=0' } : {};
}

/**
 * As much of a referrer that the request names as its policy lets through.
 * @param {Outgoing} request
 */
function referrerFor({ url, settings: { referrer, referrerPolicy } = {} }) {
  if (!referrer?.startsWith('http') || referrerPolicy === 'no-referrer') return undefined;
  const { origin, pathname, search, protocol } = new (require('../url/url').URL)(referrer);
  const policy = referrerPolicy || 'strict-origin-when-cross-origin';
  const isSameOrigin = origin === url.origin;
  const isLocal = /^(127\.[\d.]+|\[::1\]|(.*\.)?localhost)$/.test(url.hostname);
  const isDowngrade = protocol === 'https:' && url.protocol === 'http:' && !isLocal;
  if (isDowngrade && /^strict|downgrade$/.test(policy)) return undefined;
  if (policy === 'same-origin' && !isSameOrigin) return undefined;
  const isCut = policy.endsWith('cross-origin') ? !isSameOrigin : /^(strict-)?origin$/.test(policy);
  return isCut ? `${origin}/` : origin + pathname + search;
}

module.exports = { cacheHeadersFor, referrerFor, withDefaults };
