// Joins the page, its worker, the viewer, the examples and gyre's WebAssembly into one file.
//   build.mjs BUILD_FOLDER
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { bundle, inlinePage, projectPath } from '../tools/build/inline_page.mjs';

const [build] = process.argv.slice(2);
const VUE = 'node_modules/vue';
const LESSON_FILES = [`${VUE}/dist/vue.global.prod.js`];

/** @param {string} path */
const read = (path) => readFileSync(projectPath(path), 'utf8');

/**
 * An example as a lesson. Its directives are removed, and so is what would give the answer away: its
 * opening comment, and the numbers that its lines of output begin with.
 * @param {string} name
 */
function readExample(name) {
  const text = read(`examples/${name}`);
  const directive = /^(?:\/\/|<!--) @(\w+) (.*?)(?: -->)?\n/gm;
  const directives = [...text.matchAll(directive)].map(([, kind, value]) => ({ kind, value }));
  const code = text.replace(directive, '').replace(/^((\/\/.*\n)+|<!--[^]*?-->)/, '');
  return {
    id: name.slice(0, 2),
    code: `${code.trim().replace(/'\d: /g, "'")}\n`,
    host: directives.find(({ kind }) => kind === 'hosts')?.value.split(' ')[0],
    actions: directives.filter(({ kind }) => kind !== 'hosts' && kind !== 'order'),
  };
}

/** The licences of the native program's libraries, and of those that only the playground has. */
function readNotices() {
  const { packages } = JSON.parse(read('playground/package-lock.json'));
  const bundled = Object.keys(packages).filter((path) =>
    /@(codemirror|lezer|marijn)\/|crelt|style-mod|w3c-keyname/.test(path),
  );
  const emscripten = '.deps/emscripten/lib/emscripten-4.0.9';
  const licences = [
    ...bundled.map((path) => [path.replace('node_modules/', ''), `playground/${path}/LICENSE`]),
    ['Gumbo', 'playground/node_modules/gumbo-parser/deps/gumbo-parser/COPYING'],
    ['Vue', `examples/${VUE}/LICENSE`],
    ['Emscripten', `${emscripten}/LICENSE`],
    ['musl', `${emscripten}/system/lib/libc/musl/COPYRIGHT`],
  ];
  const own = licences.map(([name, path]) => `${name}\n\n${read(path)}`);
  return [readFileSync(join(build, 'NOTICES'), 'utf8'), ...own].join('\n\n');
}

const embedded = {
  worker: bundle('playground/worker/main.js'),
  viewer: inlinePage('viewer/index.html', 'playground/page/frame'),
  notices: readNotices(),
  examples: readdirSync(projectPath('examples'))
    .filter((name) => /^\d\d-.*\.(js|html)$/.test(name))
    .sort()
    .map(readExample),
  files: LESSON_FILES.map((path) => [path, read(`examples/${path}`)]),
};

const wasm = gzipSync(readFileSync(join(build, 'wasm/gyre.wasm')), { level: 9 });

writeFileSync(
  join(build, 'playground.html'),
  inlinePage('playground/page/index.html', 'playground/page/main')
    .replace('The WebAssembly goes here.', wasm.toString('base64'))
    .replace('"What is embedded goes here."', () =>
      JSON.stringify(embedded).replaceAll('<', '\\u003c'),
    ),
);
