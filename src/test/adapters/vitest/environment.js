'use strict';
// What a test finds around it: variables, globals, and a DOM if it asks for one.

const { runScript } = require('../../../engine/modules/source_binding');
const { Module } = require('../../../node/loader/commonjs');
const { readSource } = require('../../../node/loader/loader_binding');
const { resolve } = require('../../../node/modules/path');
const { env } = /** @type {any} */ (require('../../../node/modules/process'));
const { isAmong } = require('./files');
const { loadEnv } = require('./vite');

/** @import { Config } from './config' */

/** @param {string | symbol} name */
const isFlag = (name) => name === 'DEV' || name === 'PROD' || name === 'SSR';

/** `import.meta.env` is `process.env`, in which three flags are '1' or ''. @type {any} */
const metaEnv = new Proxy(env, {
  get: (_, name) => (isFlag(name) ? Boolean(Reflect.get(env, name)) : Reflect.get(env, name)),
  set: (_, name, value) => Reflect.set(env, name, isFlag(name) ? (value ? '1' : '') : value),
});

/**
 * Vite would put each value of `define` in the place of its name. Vitest makes globals of them.
 * @param {Record<string, unknown>} defines
 */
function defineGlobals(defines) {
  for (const [name, code] of Object.entries(defines)) {
    if (name === 'import.meta.vitest' || name === 'process.env' || name === 'global') continue;
    const path = name.replace(/^import\.meta\.env\./, 'process.env.').split('.');
    const key = /** @type {string} */ (path.pop());
    const parent = path.reduce(
      (outer, each) => (outer[each] ??= {}),
      /** @type {any} */ (globalThis),
    );
    parent[key] = typeof code === 'string' ? runScript('[define]', `(${code})`) : code;
  }
}

/** @param {Config} config */
function setVariables({ root, mode, base = '/', envDir = '', envPrefix, define = {}, test }) {
  const isProduction = env.NODE_ENV === 'production';
  Object.assign(metaEnv, envDir === false ? {} : loadEnv(mode, resolve(root, envDir), envPrefix));
  Object.assign(metaEnv, { BASE_URL: base, MODE: mode, DEV: !isProduction, PROD: isProduction });
  Object.assign(metaEnv, { VITEST_POOL_ID: '1', VITEST_WORKER_ID: '1' }, test.env);
  defineGlobals(define);
}

/**
 * By the file's comments, or else by the config.
 * @param {string} file
 * @param {Config} config
 */
function chooseEnvironment(file, { root, test }) {
  const text = readSource(file);
  /** @type {[string, string][]} */
  const globs = test.environmentMatchGlobs ?? [];
  const name =
    /@(?:vitest|jest)-environment\s+([\w-]+)\b/.exec(text)?.[1] ??
    globs.find(([pattern]) => isAmong(file, root, [pattern]))?.[1] ??
    test.environment;
  const written = /@(?:vitest|jest)-environment-options\s+(.+?)\s*(\*\/|$)/m.exec(text)?.[1];
  const own = written && { [name === 'happy-dom' ? 'happyDOM' : name]: JSON.parse(written) };
  return { name, options: { ...test.environmentOptions, ...own } };
}

/**
 * @param {import('./installation').Installation} vitest
 * @param {Config} config
 * @param {import('./modules').Modules} modules
 * @param {Awaited<ReturnType<import('./state').provideState>>} state
 */
async function setUpEnvironment(vitest, config, modules, state) {
  const { name, options } = chooseEnvironment(state.filepath, config);
  const specifier = /^[./]/.test(name) ? name : `vitest-environment-${name}`;
  const environment =
    vitest.part('environments')[name] ?? (await modules.import(specifier)).default;
  state.environment = environment;
  metaEnv.SSR = environment.transformMode !== 'web' && environment.viteEnvironment !== 'client';
  // A package for the browser may require its styles.
  for (const extension of metaEnv.SSR ? [] : ['.css', '.scss', '.sass', '.less']) {
    Module._extensions[extension] = (module) => (module.exports = '');
  }

  const { chai, expect } = vitest.api();
  await vitest.part('setupCommonEnv')(state.config);
  Object.assign(chai.config, config.test.chaiConfig);
  expect.setState({ environment: environment.name });
  const value = {
    util: require('../../../node/modules/util'),
    timers: require('../../../node/modules/timers'),
    timersPromises: require('../../../node/modules/timers/promises'),
    syncBuiltinESMExports: () => modules.syncBuiltins(),
  };
  Object.defineProperty(globalThis, '__vitest_required__', { value });
  await environment.setup(globalThis, options);
}

module.exports = { metaEnv, setUpEnvironment, setVariables };
