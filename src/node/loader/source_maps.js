'use strict';
// What a program sees of source maps.

const { validateBoolean, validateObject } = require('../../agent/validate');
const binding = require('../../engine/source_maps/source_map_binding');
const { splitUrl, urlOfPath } = require('../url/file_url_text');

/** @param {Record<string, unknown>} payload */
function copyOf(payload) {
  validateObject(payload, 'payload');
  const entries = Object.entries(payload);
  return Object.fromEntries(
    entries.map(([key, value]) => [key, Array.isArray(value) ? [...value] : value]),
  );
}

class SourceMap {
  #payload;
  #parsed;
  #lineLengths;

  /**
   * @param {Record<string, unknown>} payload
   * @param {{ lineLengths?: number[] }} [options]
   */
  constructor(payload, { lineLengths } = {}) {
    this.#payload = copyOf(payload);
    this.#parsed = binding.parseMap(this.#payload);
    this.#lineLengths = Array.isArray(lineLengths) && lineLengths.length ? lineLengths : undefined;
  }

  get payload() {
    return copyOf(this.#payload);
  }

  get lineLengths() {
    return this.#lineLengths?.slice();
  }

  /**
   * Counting from 0.
   * @param {number} line
   * @param {number} column
   * @returns {Partial<binding.Entry>}
   */
  findEntry(line, column) {
    const entry = this.#parsed.find(line, column);
    if (!entry) return {};
    const { generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name } =
      entry;
    return { generatedLine, generatedColumn, originalSource, originalLine, originalColumn, name };
  }

  /**
   * Counting from 1, and as far past its entry as the given place is.
   * @param {number} line
   * @param {number} column
   */
  findOrigin(line, column) {
    const entry = /** @type {Required<binding.Entry>} */ (this.findEntry(line - 1, column - 1));
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + line - entry.generatedLine,
      columnNumber: entry.originalColumn + column - entry.generatedColumn,
    };
  }
}

/** @type {Readonly<Record<string, boolean>>} */
let support = Object.freeze({ enabled: false, nodeModules: false, generatedCode: false });
/** @type {Map<string, { json: string, map: SourceMap }>} */
const found = new Map();

function getSourceMapsSupport() {
  return support;
}

/**
 * @param {boolean} enabled
 * @param {{ nodeModules?: boolean, generatedCode?: boolean }} [options]
 */
function setSourceMapsSupport(enabled, options = {}) {
  validateBoolean(enabled, 'enabled');
  validateObject(options, 'options');
  const { nodeModules = false, generatedCode = false } = options;
  validateBoolean(nodeModules, 'options.nodeModules');
  validateBoolean(generatedCode, 'options.generatedCode');
  binding.setSupport(enabled, nodeModules);
  support = Object.freeze({ enabled, nodeModules, generatedCode });
}

/** @param {boolean} enabled */
function setSourceMapsEnabled(enabled) {
  setSourceMapsSupport(enabled, { nodeModules: enabled, generatedCode: enabled });
}

/** @param {string} name a path or a URL */
function findSourceMap(name) {
  if (typeof name !== 'string') return undefined;
  const path = name.startsWith('file:') ? splitUrl(name).path : name;
  const loaded =
    binding.visibleMapOf(name) ?? binding.visibleMapOf(name === path ? urlOfPath(path) : path);
  if (!loaded) return undefined;
  const { json, originals, text } = loaded;
  if (found.get(path)?.json !== json) {
    const payload = JSON.parse(json);
    if (payload.sources)
      payload.sources = originals.map((each) => (each[0] === '/' ? urlOfPath(each) : each));
    if (payload.sourceRoot) payload.sourceRoot = '';
    const lineLengths = text.split(/[\n\u2028\u2029]/).map((line) => line.length);
    found.set(path, { json, map: new SourceMap(payload, { lineLengths }) });
  }
  return found.get(path)?.map;
}

module.exports = {
  SourceMap,
  findSourceMap,
  getSourceMapsSupport,
  setSourceMapsEnabled,
  setSourceMapsSupport,
};
