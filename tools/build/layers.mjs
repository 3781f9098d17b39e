// Fails the build if a file under src/ includes or requires a layer that it may not depend on.
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Each layer may use itself and the rows above its own. */
const ROWS = [
  ['base'],
  ['loop'],
  ['engine', 'io'],
  ['web'],
  ['node', 'browser'],
  ['trace', 'explore'],
  ['api'],
];

/**
 * @param {string} layer
 * @param {string} used
 */
function mayUse(layer, used) {
  if (layer === used) return true;
  if (layer === 'cli') return false; // a client of gyre.h, and of nothing else
  const rowOf = (/** @type {string} */ name) => ROWS.findIndex((row) => row.includes(name));
  return rowOf(used) >= 0 && rowOf(used) < rowOf(layer);
}

/**
 * The paths, under src/, that a file depends on.
 * @param {string} file
 * @param {string} text
 */
function dependenciesOf(file, text) {
  const included = [...text.matchAll(/^#include "(.+)"/gm)].map(([, path]) => path);
  const required = [...text.matchAll(/\brequire\('(\.[^']+)'\)/g)];
  return [...included, ...required.map(([, path]) => posix.join(posix.dirname(file), path))];
}

const sourceRoot = fileURLToPath(new URL('../../src', import.meta.url));
for (const file of readdirSync(sourceRoot, { recursive: true, encoding: 'utf8' })) {
  if (!/\.(c|h|js)$/.test(file)) continue;
  const [layer] = file.split('/');
  for (const path of dependenciesOf(file, readFileSync(join(sourceRoot, file), 'utf8'))) {
    if (mayUse(layer, path.split('/')[0])) continue;
    console.error(`src/${file}: the layer ${layer} may not depend on ${path}`);
    process.exitCode = 1;
  }
}
