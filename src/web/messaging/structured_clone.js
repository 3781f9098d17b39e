'use strict';

const { isMainThread } = require('../../agent/agent_binding');
const { cloneValue } = require('./messaging_binding');

const API = `'structuredClone' on '${isMainThread ? 'Window' : 'WorkerGlobalScope'}'`;

/**
 * @param {unknown} value
 * @param {unknown} [options]
 */
function structuredClone(value, options = undefined) {
  if (arguments.length === 0) {
    throw require('../../agent/agent_binding').webHost.typeError(
      'ERR_MISSING_ARGS',
      'The "value" argument must be specified',
    );
  }
  const transfer =
    options === undefined
      ? undefined
      : require('./arguments').transferOfOptions(options, "'structuredClone'");
  return cloneValue(value, transfer, API)[0];
}

module.exports = { structuredClone };
