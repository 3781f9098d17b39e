'use strict';
// Lines of NAME=VALUE, by the rules that src/cli/env_file.c has for --env-file.

const { validateString } = require('../../agent/validate');

/** A value in quotes may span lines. Any other ends where a comment begins. */
const VARIABLE = /^(?![ \t]*#)([^=\n]+)=[ \t]*(?:"([^"]*)"|'([^']*)'|`([^`]*)`|([^#\n]*))/gm;

/** @param {string} content */
function parseEnv(content) {
  validateString(content, 'content');
  const text = content.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  const entries = [...text.matchAll(VARIABLE)].map(([, name, double, single, back, bare]) => [
    name.replace(/^\s*export /, '').trim(),
    double?.replaceAll('\\n', '\n') ?? single ?? back ?? bare.trim(),
  ]);
  return Object.fromEntries(entries.filter(([name]) => name));
}

/** @param {string | URL | Buffer} [path] */
function loadEnvFile(path) {
  const env = require('../modules/process').env;
  const { readFileSync } = /** @type {any} */ (require('../modules/fs'));
  for (const [name, value] of Object.entries(parseEnv(readFileSync(path ?? '.env', 'utf8')))) {
    if (!Object.hasOwn(env, name)) env[name] = value;
  }
}

module.exports = { loadEnvFile, parseEnv };
