'use strict';
// TypeScript and JSX files, as the loaders need them.

const { convert } = require('../../agent/typescript/transform');
const { convertWithDecorators } = require('./decorators');
const binding = require('./loader_binding');
const { tsconfigOf } = require('./tsconfig');

/** @import { Settings } from '../../agent/typescript/transform' */

/**
 * @typedef {object} Prepared
 * @property {string} code
 * @property {'module' | 'commonjs' | undefined} format if none, the code's syntax tells
 * @property {boolean} [wasModule] its exports were written as those of an ES module
 */

const COMMONJS_NAMES = /\b(__dirname|__filename|require\s*[(.]|module\.exports)/;

/** `import` looks at a CommonJS file before `require` runs it. @type {Map<string, Prepared & { text: string }>} */
const prepared = new Map();

/**
 * The settings' `compilerOptions` are laid over those of the file's tsconfig.json.
 * @param {string} path
 * @param {string} text
 * @param {Settings} [settings]
 */
function transformFile(path, text, settings = {}) {
  const compilerOptions = { ...tsconfigOf(path)?.compilerOptions, ...settings.compilerOptions };
  const code = convertWithDecorators(path, text, compilerOptions, (source) =>
    convert(path, source, { ...settings, compilerOptions }),
  );
  return { code };
}

/**
 * Where no package says what a file is, TypeScript's tools make CommonJS of it, and Node an ES
 * module. This tells which of them the file was written for.
 * @param {string} path
 * @param {string} text
 */
function expectsCommonJs(path, text) {
  const module = tsconfigOf(path)?.compilerOptions.module ?? '';
  return /^(commonjs|node)/i.test(module) || COMMONJS_NAMES.test(text);
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {Prepared}
 */
function prepareAnew(path, text) {
  const format = binding.declaredFormat(path);
  const mayBeModule = /\b(import|export)\b/.test(text);
  if (mayBeModule && (format ? format === 'commonjs' : expectsCommonJs(path, text))) {
    const { code } = transformFile(path, text, { commonJs: true, keepImportCalls: true });
    try {
      if (!format) binding.compile(path, code);
      return { code, format: 'commonjs', wasModule: code.includes('"__esModule"') };
    } catch {
      // It has `import.meta`, or awaits at its top level.
    }
  }
  return { ...transformFile(path, text, { isModule: format === 'module' }), format };
}

/**
 * @param {string} path
 * @param {string} text
 * @returns {Prepared}
 */
function prepare(path, text) {
  if (prepared.get(path)?.text !== text) prepared.set(path, { ...prepareAnew(path, text), text });
  return /** @type {Prepared} */ (prepared.get(path));
}

/**
 * @param {string} path
 * @param {string} text
 */
function runAsMain(path, text) {
  const { Module, newModule, place } = require('./commonjs');
  const main = (Module._cache[path] = place(newModule(path, null), path));
  binding.setMain(Object.assign(main, { id: '.' }));
  main._compile(text, path, 'typescript');
  main.loaded = true;
}

module.exports = { prepare, runAsMain, transformFile };
