'use strict';

const { validateBoolean, validateObject } = require('../../agent/validate');
const {
  cachedDataOf,
  readLimits,
  reportCachedData,
  sourceOf,
  withLineInStack,
} = require('./compiling');
const { createContextForRun, realmOf } = require('./contexts');
const { importerFor } = require('./importers');
const { mainRealm } = require('./vm_binding');

/** @typedef {import('node:vm').RunningScriptOptions} RunOptions */

/**
 * The URL in the last comment that names a source map.
 * @param {string} text
 */
function sourceMapUrlOf(text) {
  const start = text.lastIndexOf('sourceMappingURL=') - '//# '.length;
  if (start < 0) return undefined;
  const match = /^\/\/[#@] sourceMappingURL=([^\s'"`]+)[ \t]*(?:[\r\n]|$)/.exec(text.slice(start));
  if (!match) return undefined;
  try {
    // To tell a real comment from text in a template or a longer comment, remove its slashes. Only
    // the real one then fails to compile.
    const uncommented = text.slice(0, start) + text.slice(start + '//'.length);
    mainRealm.compile(
      '[source map]',
      uncommented,
      0,
      0,
      importerFor(undefined, '', () => {}),
    );
    return undefined;
  } catch {
    return match[1];
  }
}

class Script {
  #source;
  #compiled;

  /**
   * @param {string} code
   * @param {import('node:vm').ScriptOptions | string} [options]
   */
  constructor(code, options = {}) {
    const text = `${code}`;
    const given = typeof options === 'string' ? { filename: options } : options;
    validateObject(given, 'options');
    this.#source = sourceOf(text, given, 'evalmachine.<anonymous>', () => this);
    try {
      this.#compiled = mainRealm.compile(...this.#source);
    } catch (error) {
      throw withLineInStack(error);
    }
    reportCachedData(this, text, given);
  }

  get sourceMapURL() {
    return sourceMapUrlOf(this.#source[1]);
  }

  createCachedData() {
    return cachedDataOf(this.#source[1]);
  }

  /** @param {RunOptions} [options] */
  runInThisContext(options) {
    return Script.#runIn(this, mainRealm, options);
  }

  /**
   * @param {object} context
   * @param {RunOptions} [options]
   */
  runInContext(context, options) {
    const realm = realmOf(context);
    return Script.#runIn(this, realm, options);
  }

  /**
   * @param {object} [sandbox]
   * @param {RunOptions} [options]
   */
  runInNewContext(sandbox, options) {
    const context = createContextForRun(sandbox, options);
    return this.runInContext(context, options);
  }

  /**
   * @param {Script} script
   * @param {import('./vm_binding').Realm} realm
   * @param {RunOptions} [options]
   */
  static #runIn(script, realm, options = {}) {
    if (!(#source in Object(script))) throw new TypeError('Illegal invocation');
    const limits = readLimits(options);
    const { displayErrors = true } = options;
    validateBoolean(displayErrors, 'options.displayErrors');
    if (!realm.adopt(script.#compiled)) script.#compiled = realm.compile(...script.#source);
    try {
      return realm.run(script.#compiled, ...limits);
    } catch (error) {
      const isCutShort = limits.some(Boolean) && /^ERR_SCRIPT_EXECUTION_/.test(Object(error).code);
      throw displayErrors && !isCutShort ? withLineInStack(error) : error;
    }
  }
}

module.exports = { Script };
