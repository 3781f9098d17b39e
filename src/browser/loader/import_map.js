'use strict';
// <script type="importmap">, which says what URL a module's specifier stands for.

const { URL } = require('../../web/url/url');
const { baseUrl } = require('./address_binding');

/** From a specifier or a prefix to a URL, or to `null`, which blocks it. @typedef {Map<string, string | null>} Mappings */

/** By the prefix of the modules that they are for; `imports` are for all. @type {Map<string, Mappings>} */
const scopes = new Map();

/** `undefined` for a bare name. @param {string} specifier @param {string} base */
const asUrl = (specifier, base) =>
  URL.parse(specifier, /^\.{0,2}\//.test(specifier) ? base : undefined)?.href;

/** @param {unknown} value @param {string} what */
function entriesOf(value = {}, what) {
  if (Object(value) === value && !Array.isArray(value)) return Object.entries(Object(value));
  throw new TypeError(`Failed to parse import map: ${what} must be a JSON object.`);
}

/** A mapping of an earlier map is not replaced. @param {string} scope @param {unknown} imports */
function addMappings(scope, imports) {
  const mappings = scopes.get(scope) ?? new Map();
  scopes.set(scope, mappings);
  for (const [name, address] of entriesOf(imports, 'each list of imports')) {
    const key = asUrl(name, baseUrl()) ?? name;
    const url = typeof address === 'string' ? asUrl(address, baseUrl()) : undefined;
    const isValid = url && (!key.endsWith('/') || url.endsWith('/'));
    if (!mappings.has(key)) mappings.set(key, isValid ? url : null);
  }
}

/** @param {string} text */
function addImportMap(text) {
  const { imports, scopes: scoped } = Object.fromEntries(entriesOf(JSON.parse(text), 'the map'));
  addMappings('', imports);
  for (const [prefix, own] of entriesOf(scoped, '"scopes"')) {
    addMappings(new URL(prefix, baseUrl()).href, own);
  }
}

/** The longest first. @param {Map<string, unknown>} map @param {string} text */
const keysFor = (map, text) =>
  [...map.keys()]
    .filter((key) => key === text || (/(^|\/)$/.test(key) && text.startsWith(key)))
    .sort((a, b) => b.length - a.length);

/** @type {Map<string, string>} */
const basesOfInlineScripts = new Map();

/** It has the page's URL as its name, but imports from the page's `<base>`. @param {string} name */
function noteInlineScript(name) {
  basesOfInlineScripts.set(name, baseUrl());
}

/** @param {string} specifier @param {string} scriptName */
function resolve(specifier, scriptName) {
  const referrer = basesOfInlineScripts.get(scriptName) ?? scriptName;
  const url = asUrl(specifier, URL.canParse(referrer) ? referrer : baseUrl());
  const wanted = url ?? specifier;
  const failure = `Failed to resolve module specifier "${specifier}".`;
  for (const scope of keysFor(scopes, referrer)) {
    const mappings = /** @type {Mappings} */ (scopes.get(scope));
    const [key] = keysFor(mappings, wanted);
    if (!key) continue;
    const address = mappings.get(key);
    const mapped =
      address && (key === wanted ? address : asUrl(`./${wanted.slice(key.length)}`, address));
    if (mapped?.startsWith(`${address}`)) return mapped;
    throw new TypeError(`${failure} The import map blocks it.`);
  }
  if (url) return url;
  throw new TypeError(`${failure} Relative references must start with either "/", "./", or "../".`);
}

module.exports = { addImportMap, noteInlineScript, resolve };
