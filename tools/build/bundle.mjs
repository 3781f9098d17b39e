// Bundles one npm package into one CommonJS text.
import { existsSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/**
 * What `packages/NAME.mjs` may export, to adapt a package to gyre.
 * @typedef {object} Adaptation
 * @property {Record<string, string>} [builtins] what it requires, and the built-in id that answers
 * @property {import('esbuild').BuildOptions} [options]
 */

const root = fileURLToPath(new URL('../..', import.meta.url));

/** @param {string} name */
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
    plugins: [...(options.plugins ?? []), useBuiltins],
  });
  return outputFiles[0].text;
}
