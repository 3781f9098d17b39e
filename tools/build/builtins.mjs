// Writes the table of built-in modules (see src/engine/bind/builtins.h).
//   builtins.mjs COMPILER OUTPUT_FOLDER
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundlePackage } from './bundle.mjs';

const [compiler, output] = process.argv.slice(2).map((path) => resolve(path));
const sourceRoot = fileURLToPath(new URL('../../src', import.meta.url));
const files = readdirSync(sourceRoot, { recursive: true, encoding: 'utf8' });

/** @type {Set<string>} */
const packages = new Set();

/**
 * Turns each `require` into one by id, so that nothing is resolved at run time.
 * @param {string} id
 * @param {string} text
 */
function requireByIds(id, text) {
  return text.replace(/\brequire\('([^']+)'\)/g, (_, /** @type {string} */ name) => {
    if (name.startsWith('.')) {
      return `require('${posix.join(posix.dirname(id), name).replace(/\.js$/, '')}')`;
    }
    packages.add(name);
    return `require('npm/${name}')`;
  });
}

/** @param {string} id */
function fileOf(id) {
  return `gyre:${id}.js`;
}

/**
 * The fields of a compiled module's row. A string literal compiles much faster than an array.
 * @param {string} id
 */
function bytecodeFields(id) {
  const bytes = readFileSync(join(output, `${fileOf(id)}.bytecode`));
  const literal = Array.from(bytes, (byte) => `\\${byte.toString(8)}`).join('');
  return `"${literal}", ${bytes.length}, NULL`;
}

/** @type {Map<string, string>} */
const scripts = new Map();
/** @type {Map<string, string>} */
const rows = new Map();
const declarations = [];

for (const file of files) {
  const id = file.replace(/\.\w+$/, '');
  if (file.endsWith('.js')) {
    scripts.set(id, requireByIds(id, readFileSync(join(sourceRoot, file), 'utf8')));
  } else if (file.endsWith('_binding.c')) {
    declarations.push(`JSValue ${posix.basename(id)}(JSContext *ctx);`);
    rows.set(id, `NULL, 0, ${posix.basename(id)}`);
  }
}
for (const name of packages) scripts.set(`npm/${name}`, await bundlePackage(name));

for (const [id, text] of scripts) {
  const path = join(output, fileOf(id));
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `(function (exports, require, module) {${text}\n})`);
}
execFileSync(compiler, [...scripts.keys()].map(fileOf), { cwd: output, stdio: 'inherit' });
for (const id of scripts.keys()) rows.set(id, bytecodeFields(id));

const table = [...rows.keys()].sort().map((id) => `    {"${id}", ${rows.get(id)}},`);
writeFileSync(
  join(output, 'table.c'),
  `#include "engine/bind/builtins.h"
${declarations.join('\n')}
const Builtin builtin_table[] = {
${table.join('\n')}
};
const size_t builtin_count = countof(builtin_table);
`,
);
