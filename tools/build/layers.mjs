// Fails the build if a file under src/ depends on a layer that it may not: by an #include, by a
// require(), or by the id of a built-in module in a string.
//   layers.mjs SOURCE_FOLDER
import { readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';

/**
 * Each layer may use itself and the rows before its own. A file belongs to the innermost layer that
 * holds it. The platform's implementations come late, so that only the API can choose between them.
 */
const ROWS = [
  ['base', 'options'],
  ['platform/posix'],
  ['loop'],
  ['platform', 'sim'],
  ['engine'],
  ['intl'],
  ['agent'],
  ['web'],
  ['browser/dom', 'browser/loop'],
  ['browser/loader'],
  ['browser/api'],
  ['browser', 'node'],
  ['observe', 'platform/process'],
  ['explore'],
  ['platform/native', 'platform/simulated'],
  ['api'],
  ['test'],
  ['cli'],
];

/** What a layer may not use, although it comes before it. */
const BARRED = new Map([
  ['node', /^browser/],
  ['platform/process', /^(?!base|platform)/],
  ['platform/native', /^(?!base|loop|platform)/],
  ['platform/simulated', /^(?!base|loop|platform)/],
  ['cli', /^(?!base|options|platform\/process|test)/], // it is otherwise a client of gyre.h
]);

/** Folders and headers that belong to a layer other than by their path. */
const ALIASES = new Map([
  ['platform/files/native', 'platform/native'],
  ['uv.h', 'platform/native'],
  ['quickjs.h', 'engine'],
  ['gyre_quickjs.h', 'api'],
]);

/** The system's headers that any layer may include. All others are for src/platform. */
const PORTABLE_HEADER = new RegExp(
  `^(${[
    'assert|ctype|errno|float|inttypes|limits|locale|math|setjmp|string|time|wchar|wctype',
    'std(align|arg|atomic|bool|def|int|io|lib|noreturn)',
    'regex|strings',
    'gyre|gumbo|llhttp|zlib|zstd\\w*|lib(regexp|unicode)|(brotli|openssl|unicode)/\\w+',
  ].join('|')})\\.h$`,
);

const LAYERS = ROWS.flat();

/**
 * @param {string} path under src/, or a library's header
 * @returns {string | undefined}
 */
function layerOf(path) {
  if (LAYERS.includes(path)) return path;
  const slash = path.lastIndexOf('/');
  return ALIASES.get(path) ?? (slash < 0 ? undefined : layerOf(path.slice(0, slash)));
}

/**
 * @param {string} layer
 * @param {string} used
 */
function mayUse(layer, used) {
  const rowOf = (/** @type {string} */ name) => ROWS.findIndex((row) => row.includes(name));
  return layer === used || (rowOf(used) < rowOf(layer) && !BARRED.get(layer)?.test(used));
}

/**
 * @param {string} layer
 * @param {string} path
 */
function mayDependOn(layer, path) {
  const used = layerOf(path);
  if (used) return mayUse(layer, used);
  return !path.startsWith('..') && (layer.startsWith('platform') || PORTABLE_HEADER.test(path));
}

/**
 * The paths, under src/ or among the system's headers, that a file depends on.
 * @param {string} file
 * @param {string} text
 */
function dependenciesOf(file, text) {
  const code = text.replace(/^\s*\/\*[^]*?\*\//gm, ''); // comments give ids as examples
  const all = (/** @type {RegExp} */ pattern) => [...code.matchAll(pattern)].map(([, it]) => it);
  return new Set([
    ...all(/^\s*#\s*include\s*["<](.+)[">]/gm).map(posix.normalize),
    ...all(/\brequire\('(\.[^']+)'\)/g).map((path) => posix.join(posix.dirname(file), path)),
    // What begins with test/ is a user's file, or one of Node's modules.
    ...all(/["'`](?!test\/)(\w+\/[\w/.-]*)/g).filter(layerOf),
  ]);
}

const sourceRoot = process.argv[2];
for (const file of readdirSync(sourceRoot, { recursive: true, encoding: 'utf8' })) {
  if (!/\.(c|h|js)$/.test(file)) continue;
  const layer = layerOf(file);
  const text = readFileSync(join(sourceRoot, file), 'utf8');
  const faults = layer
    ? [...dependenciesOf(file, text)]
        .filter((path) => !mayDependOn(layer, path))
        .map((path) => `the layer ${layer} may not depend on ${path}`)
    : ['its folder is in no row of tools/build/layers.mjs'];
  for (const fault of faults) console.error(`src/${file}: ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
