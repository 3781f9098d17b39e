'use strict';
// Jest's transformers compile each file that a test loads.

const { isFile, readSource } = require('../../../node/loader/loader_binding');
const { createHash } = require('../../../node/modules/crypto');
const { versions } = require('../../../node/modules/process');
const { Package } = require('../shared/packages');
const cache = require('./cache_binding');

/** @import { Project } from '../../adapter' */

/** Each needs a native addon or a program of its own. */
const NATIVE = ['@swc/jest', '@swc-node/jest', 'esbuild-jest', 'jest-esbuild'];

/**
 * What swc's options say of JSX, in the words of a tsconfig.json.
 * @param {any} swc
 */
function jsxOptionsOf(swc) {
  const { runtime, importSource, pragma, pragmaFrag } = swc?.jsc?.transform?.react ?? {};
  const all = {
    jsx: runtime && (runtime === 'automatic' ? 'react-jsx' : 'react'),
    jsxImportSource: importSource,
    jsxFactory: pragma,
    jsxFragmentFactory: pragmaFrag,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

/**
 * gyre's own transform, as a transformer of Jest's.
 * @param {any} swcOptions
 */
function ownTransformer(swcOptions) {
  const compilerOptions = jsxOptionsOf(swcOptions);
  return {
    /** @type {(text: string, file: string, options: any) => { code: string }} */
    process(text, file, { supportsStaticESM }) {
      const { transformFile } = require('../../../node/loader/typescript');
      const commonJs = !supportsStaticESM;
      const { code } = transformFile(file, text, {
        commonJs,
        hoistJest: commonJs,
        compilerOptions,
      });
      return { code };
    },
  };
}

/** @param {string} folder */
function replaceNativeTransformers(folder) {
  for (const name of NATIVE) {
    const native = Package.find(name, folder);
    native?.replaceWith({
      createTransformer(/** @type {any} */ options) {
        const readsFile = name === '@swc/jest' && !options?.jsc && isFile('.swcrc');
        return ownTransformer(
          readsFile ? native.load('jsonc-parser').parse(readSource('.swcrc')) : options,
        );
      },
    });
  }
}

/** @param {string} file */
function decoratorsNeedTypes(file) {
  try {
    const tsconfig = require('../../../node/loader/tsconfig').tsconfigOf(file);
    return Object(tsconfig?.compilerOptions).emitDecoratorMetadata;
  } catch {
    return false; // ts-jest may have been given another, and says so if it needs this one.
  }
}

/**
 * The same config, in which ts-jest checks no types. That takes seconds for each test file, and no
 * order can change it. It also compiles each file alone, unless decorators need the others' types.
 * @param {any} config
 * @param {string} file
 */
function withoutTypeChecks(config, file) {
  const transform = config.transform.map((/** @type {any[]} */ [pattern, path, options]) => {
    if (!path.includes('/node_modules/ts-jest/')) return [pattern, path, options];
    const isolatedModules = !decoratorsNeedTypes(file);
    return [pattern, path, { isolatedModules, ...options, diagnostics: false }];
  });
  return { ...config, transform };
}

/**
 * The same transformer, with results that outlast the run. Its own key says when one is out of
 * date, as for Jest's cache, which is in the private view of the files and so always begins empty.
 * @param {any} transformer
 * @param {string} salt
 */
function withKeptResults(transformer, salt) {
  /** Jest asks for a file's key just before it has the file compiled. */
  const keys = /** @type {Map<string, string>} */ (new Map());
  const kept = Object.create(transformer);
  /** @type {(name: string, value: (text: string, file: string, options: any) => unknown) => void} */
  const replace = (name, value) => Object.defineProperty(kept, name, { value });

  replace('getCacheKeyAsync', undefined);
  replace('getCacheKey', (text, file, options) => {
    const own = transformer.getCacheKey?.(text, file, options) ?? options.configString;
    const all = JSON.stringify([salt, own, file, text, options.supportsStaticESM]);
    keys.set(file, createHash('sha256').update(all).digest('hex'));
    return keys.get(file);
  });
  replace('process', (text, file, options) => {
    const key = keys.get(file);
    const saved = key && cache.load(key);
    if (saved) return JSON.parse(saved);
    const result = transformer.process(text, file, options);
    if (key && result?.code)
      cache.store(key, JSON.stringify({ code: result.code, map: result.map }));
    return result;
  });
  return kept;
}

/**
 * @param {any} scriptTransformer Jest's, which has loaded the config's transformers
 * @param {Project} project
 */
function keepResults(scriptTransformer, { manifest }) {
  const salt = JSON.stringify([versions, manifest]);
  for (const entry of scriptTransformer._transformCache.values()) {
    if (entry.transformer.process) entry.transformer = withKeptResults(entry.transformer, salt);
  }
}

module.exports = { keepResults, replaceNativeTransformers, withoutTypeChecks };
