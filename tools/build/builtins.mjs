// Writes the table of built-in modules (see src/engine/bind/builtins.h).
//   builtins.mjs QJSC OUTPUT_FOLDER
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { bundlePackage } from './bundle.mjs';
import { prepare } from './prepare.mjs';

const [qjsc, output] = process.argv.slice(2).map((path) => resolve(path));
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

/**
 * The bytecode as a C string literal, which compiles much faster than an array. Cached by content.
 * @param {string} id
 * @param {string} text
 */
function compile(id, text) {
  const wrapped = `(function (exports, require, module) {${text}\n})`;
  const digest = createHash('sha256').update(`${qjsc} ${id} ${wrapped}`).digest('hex');
  const cached = join(output, 'cache', digest);
  if (existsSync(cached)) return readFileSync(cached, 'utf8');

  const name = `gyre:${id}.js`;
  mkdirSync(dirname(join(output, name)), { recursive: true });
  writeFileSync(join(output, name), wrapped);
  execFileSync(qjsc, ['-c', '-N', 'code', '-o', 'code.c', name], { cwd: output, stdio: 'inherit' });
  const bytes = readFileSync(join(output, 'code.c'), 'utf8').match(/0x[0-9a-f]{2}/g) ?? [];
  const literal = `"${bytes.map((byte) => `\\${Number(byte).toString(8)}`).join('')}"`;
  const fields = `${literal}, ${bytes.length}, NULL`;
  writeFileSync(cached, fields);
  return fields;
}

mkdirSync(join(output, 'cache'), { recursive: true });
/** @type {Map<string, string>} */
const rows = new Map();
const declarations = [];

for (const file of files) {
  const id = file.replace(/\.\w+$/, '');
  if (file.endsWith('.js')) {
    const text = requireByIds(id, readFileSync(join(sourceRoot, file), 'utf8'));
    rows.set(id, compile(id, prepare(text)));
  } else if (file.endsWith('_binding.c')) {
    declarations.push(`JSValue ${posix.basename(id)}(JSContext *ctx);`);
    rows.set(id, `NULL, 0, ${posix.basename(id)}`);
  }
}
for (const name of packages) {
  rows.set(`npm/${name}`, compile(`npm/${name}`, prepare(await bundlePackage(name))));
}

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
