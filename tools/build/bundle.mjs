// Bundles one npm package into one CommonJS text, with its patches.
import { existsSync, realpathSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { patchedFiles } from './patches.mjs';

/**
 * What `packages/NAME.mjs` may export, to adapt a package to gyre.
 * @typedef {object} Adaptation
 * @property {Record<string, string>} [builtins] what it requires, and the built-in id that answers
 * @property {import('esbuild').BuildOptions} [options]
 */

const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * @param {string} name
 * @returns {import('esbuild').Plugin}
 */
function usePatches(name) {
  const folder = realpathSync(join(root, 'node_modules', name));
  const patched = patchedFiles(name);
  return {
    name: 'patches',
    setup(bundler) {
      bundler.onLoad({ filter: /./ }, ({ path }) => ({
        contents: patched.get(relative(folder, path)),
      }));
    },
  };
}

/** @param {string} name a package, or a file of one */
export async function bundlePackage(name) {
  const file = new URL(`packages/${name.replaceAll('/', '-')}.mjs`, import.meta.url);
  /** @type {Adaptation} */
  const { builtins = {}, options = {} } = existsSync(file) ? await import(file.href) : {};

  /** @type {import('esbuild').Plugin} */
  const useBuiltins = {
    name: 'builtins',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path }) => {
        if (Object.hasOwn(builtins, path)) return { path: builtins[path], external: true };
        if (!isBuiltin(path)) return undefined;
        return { path: `node/modules/${path.replace(/^node:/, '')}`, external: true };
      });
    },
  };
  const { outputFiles = [] } = await build({
    absWorkingDir: root,
    stdin: { contents: `module.exports = require('${name}');`, resolveDir: root },
    bundle: true,
    format: 'cjs',
    platform: 'node',
    target: 'es2023',
    legalComments: 'none',
    write: false,
    ...options,
    plugins: [useBuiltins, usePatches(name.split('/', name.startsWith('@') ? 2 : 1).join('/'))],
  });
  return outputFiles[0].text;
}
