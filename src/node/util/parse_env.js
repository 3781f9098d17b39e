'use strict';
// util.parseEnv and process.loadEnvFile

const { validateString } = require('../../agent/validate');
const { parse } = require('./env_binding');

/** @param {string} content */
function parseEnv(content) {
  validateString(content, 'content');
  return parse(content);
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
