'use strict';
// The cookies of the page's origin, by RFC 6265. They last for one run. Chromium takes `localhost`
// for secure, and no request is cross-site, so `Secure` and `SameSite` change nothing.

const { decode, encode } = require('../../web/encoding/bytes_binding');
const { readJar, writeJar } = require('./cookies_binding');

/**
 * Its text has a character for each byte, as a header's has.
 * @typedef {{name: string, value: string, path: string, isHttpOnly: boolean, expires?: number}} Cookie
 */

/** Chromium's: the bytes of a name and its value, and the cookies of one host. */
const SIZE_LIMIT = 4096;
const COUNT_LIMIT = 180;

const { now, parse: parseDate } = Date;
const { parse: parseJson, stringify } = JSON;

/** @param {Cookie} cookie */
const isAlive = ({ expires }) => expires === undefined || expires > now();

/** The oldest first. @returns {Cookie[]} */
const liveCookies = () => parseJson(readJar() || '[]').filter(isAlive);

/** @param {string} text */
const trim = (text) => text.replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, '');

/** @param {string} text */
function splitPair(text) {
  const at = text.indexOf('=');
  return at < 0 ? [trim(text)] : [trim(text.slice(0, at)), trim(text.slice(at + 1))];
}

/** @param {Map<string, string>} attributes */
function expiryOf(attributes) {
  const age = attributes.get('max-age') ?? '';
  if (/^-?\d+$/.test(age)) return now() + Math.min(Math.max(Number(age), 0), 2 ** 31) * 1000;
  const date = parseDate(attributes.get('expires')?.replaceAll('-', ' ') ?? '');
  return Number.isNaN(date) ? undefined : date;
}

/**
 * `undefined` for one that a browser refuses.
 * @param {string} line
 * @param {string} urlPath of the request or the page
 * @returns {Cookie | undefined}
 */
function parse(line, urlPath) {
  const [pair, ...rest] = line.split(';').map(splitPair);
  const [name, value] = pair.length === 1 ? ['', pair[0]] : pair;
  const attributes = new Map(rest.map(([key, text = '']) => [key.toLowerCase(), text]));
  const size = name.length + value.length;
  if (size === 0 || size > SIZE_LIMIT || /[^\t -~\x80-\xff]/.test(line)) return undefined;
  if (!/^(\.?localhost)?$/i.test(attributes.get('domain') ?? '')) return undefined;
  const named = attributes.get('path');
  const path = named?.startsWith('/') ? named : urlPath.replace(/\/[^/]*$/, '') || '/';
  const isHttpOnly = attributes.has('httponly');
  return { name, value, path, isHttpOnly, expires: expiryOf(attributes) };
}

/** @param {string} line @param {string} urlPath @param {boolean} isByScript */
function store(line, urlPath, isByScript) {
  const cookie = parse(line, urlPath);
  if (!cookie) return;
  const cookies = liveCookies();
  const old = cookies.find(({ name, path }) => name === cookie.name && path === cookie.path);
  if (isByScript && (cookie.isHttpOnly || old?.isHttpOnly)) return;
  if (old?.value === cookie.value) Object.assign(old, cookie);
  else cookies.push(cookie);
  const kept = cookies.filter((each) => each !== old || old.value === cookie.value);
  writeJar(stringify(kept.slice(-COUNT_LIMIT)));
}

/** @param {string} urlPath @param {boolean} isForScript */
function cookiesFor(urlPath, isForScript) {
  /** @param {string} path */
  const covers = (path) => path === urlPath || urlPath.startsWith(path.replace(/\/?$/, '/'));
  return liveCookies()
    .filter(({ path, isHttpOnly }) => covers(path) && !(isHttpOnly && isForScript))
    .sort((a, b) => b.path.length - a.path.length)
    .map(({ name, value }) => (name ? `${name}=${value}` : value))
    .join('; ');
}

/**
 * Stores the cookies that a response sets, and gives the head without them.
 * @param {import('../../web/fetch/transport').Outgoing} request
 * @param {import('../../web/fetch/transport').Head} head
 */
function takeCookies({ url, settings }, head) {
  for (const [name, value] of head.headers)
    if (name === 'set-cookie' && settings?.credentials !== 'omit')
      store(value, url.pathname, false);
  return { ...head, headers: head.headers.filter(([name]) => name !== 'set-cookie') };
}

/** @param {string} pageUrl */
const pathOf = (pageUrl) => /^[^/]*\/\/[^/]*([^?#]*)/.exec(pageUrl)?.[1] ?? '/';

/** @param {string} text @param {'utf8' | 'latin1'} from @param {'utf8' | 'latin1'} to */
const recode = (text, from, to) => decode(new Uint8Array(encode(text, from)), to);

module.exports = {
  /** @param {string} urlPath */
  cookieHeader: (urlPath) => cookiesFor(urlPath, false),
  takeCookies,

  /** @param {string} pageUrl */
  documentCookie: (pageUrl) => recode(cookiesFor(pathOf(pageUrl), true), 'latin1', 'utf8'),
  /** @param {string} pageUrl @param {unknown} line */
  setDocumentCookie: (pageUrl, line) =>
    store(recode(`${line}`, 'utf8', 'latin1'), pathOf(pageUrl), true),
};
