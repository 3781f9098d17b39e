'use strict';
// Jest's transformers compile each file that a test loads.

const { isFile, readSource } = require('../../../node/loader/loader_binding');
const { tsconfigOf } = require('../../../node/loader/tsconfig');
const { Package } = require('../common/packages');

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
    /** @type {(text: string, file: string, options: any) => string} */
    getCacheKey: (text, file, { supportsStaticESM }) =>
      JSON.stringify([
        file,
        text,
        supportsStaticESM,
        compilerOptions,
        tsconfigOf(file)?.compilerOptions,
      ]),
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
    return Object(tsconfigOf(file)?.compilerOptions).emitDecoratorMetadata;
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

module.exports = { replaceNativeTransformers, withoutTypeChecks };
