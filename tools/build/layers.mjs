// Fails the build if a file under src/ includes or requires a layer that it may not depend on.
//   layers.mjs SOURCE_FOLDER
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

/** Each layer may use itself and the rows above its own. */
const ROWS = [
  ['base'],
  ['platform/posix'],
  ['loop'],
  ['platform', 'io', 'sim'],
  ['engine'],
  ['intl'],
  ['agent'],
  ['web'],
  ['node', 'browser'],
  ['observe'],
  ['explore'],
  ['api'],
];

/** The headers of libraries, each with the lowest layer that may use it. */
const LIBRARIES = new Map([
  ['quickjs.h', 'engine'],
  ['uv.h', 'platform'],
  ['gyre_quickjs.h', 'api'],
]);

/**
 * @param {string} layer
 * @param {string} used
 */
function mayUse(layer, used) {
  if (layer === used) return true;
  if (layer === 'cli') return false; // a client of gyre.h, and of nothing else
  if ([layer, used].every((name) => name === 'io' || name === 'platform')) return true;
  const rowOf = (/** @type {string} */ name) => ROWS.findIndex((row) => row.includes(name));
  return rowOf(used) >= 0 && rowOf(used) < rowOf(layer);
}

/**
 * The paths, under src/, that a file depends on.
 * @param {string} file
 * @param {string} text
 */
function dependenciesOf(file, text) {
  const included = [...text.matchAll(/^\s*#\s*include\s*["<](.+)[">]/gm)].map(([, path]) =>
    posix.normalize(path),
  );
  const required = [...text.matchAll(/\brequire\('(\.[^']+)'\)/g)];
  return [...included, ...required.map(([, path]) => posix.join(posix.dirname(file), path))];
}

/**
 * Undefined for what any layer may use.
 * @param {string} path
 */
function layerOf(path) {
  if (path.startsWith('platform/posix/')) return 'platform/posix';
  const [folder] = path.split('/');
  return [...ROWS.flat(), 'cli', '..'].includes(folder) ? folder : LIBRARIES.get(path);
}

const sourceRoot = process.argv[2];
for (const file of readdirSync(sourceRoot, { recursive: true, encoding: 'utf8' })) {
  if (!/\.(c|h|js)$/.test(file)) continue;
  const layer = layerOf(file) ?? file;
  for (const path of dependenciesOf(file, readFileSync(join(sourceRoot, file), 'utf8'))) {
    const used = layerOf(path);
    if (!used || mayUse(layer, used)) continue;
    if (layer === 'cli' && path.startsWith('platform/process/')) continue;
    console.error(`src/${file}: the layer ${layer} may not depend on ${path}`);
    process.exitCode = 1;
  }
}
