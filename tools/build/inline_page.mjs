// Makes one file of a page, its styles and its script. Paths are from the project's root.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** @param {string} path */
export function projectPath(path) {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/**
 * esbuild escapes any `</script` and `</style`, so the result can stand inside the page.
 * @param {string} entry
 */
export function bundle(entry) {
  const entryPoints = [projectPath(entry)];
  return buildSync({ entryPoints, bundle: true, minify: true, write: false }).outputFiles[0].text;
}

/**
 * @param {string} page which refers to main.css and main.js
 * @param {string} entry the path, less its extension, of the files that take their places
 */
export function inlinePage(page, entry) {
  return readFileSync(projectPath(page), 'utf8')
    .replace(
      '<link rel="stylesheet" href="main.css" />',
      () => `<style>${bundle(`${entry}.css`)}</style>`,
    )
    .replace('<script src="main.js">', () => `<script>${bundle(`${entry}.js`)}`);
}
