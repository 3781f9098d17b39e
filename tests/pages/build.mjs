// Bundles each file of apps/ into vendor/NAME.js, for the pages of cases/ to load.
//   build.mjs production|development [FOLDER]
import { readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { compile } from 'svelte/compiler';

const here = dirname(fileURLToPath(import.meta.url));
const [mode = 'production', folder = join(here, 'cases')] = process.argv.slice(2);

/** @type {import('esbuild').Plugin} */
const svelte = {
  name: 'svelte',
  setup({ onLoad }) {
    onLoad({ filter: /\.svelte$/ }, ({ path }) => {
      const options = { filename: path, css: 'injected', dev: mode === 'development' };
      return { contents: compile(readFileSync(path, 'utf8'), options).js.code };
    });
  },
};

const apps = readdirSync(join(here, 'apps')).filter((name) => /\.jsx?$/.test(name));
const shared = {
  absWorkingDir: join(here, 'apps'),
  outdir: join(folder, 'vendor'),
  bundle: true,
  minify: mode === 'production',
  jsx: 'automatic',
  conditions: [mode],
  define: { 'process.env.NODE_ENV': JSON.stringify(mode) },
  plugins: [svelte],
  logLevel: 'error',
};

await Promise.all([
  build({ ...shared, entryPoints: apps }),
  build({
    ...shared,
    entryPoints: { 'react18-shop': 'react-shop.jsx' },
    alias: { react: 'react18', 'react-dom': 'react-dom18' },
  }),
]);
