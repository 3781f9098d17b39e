'use strict';

const { requireBuiltin } = require('../../agent/agent_binding');
const { codedError } = require('../../agent/errors');
const { builtinIdOf } = require('./loader_binding');

/** @param {string} request "fs" or "node:fs" */
function requirePublicBuiltin(request) {
  const id = builtinIdOf(request);
  if (id) return requireBuiltin(id);
  throw codedError(Error, 'ERR_UNKNOWN_BUILTIN_MODULE', `No such built-in module: ${request}`);
}

module.exports = { requirePublicBuiltin };
