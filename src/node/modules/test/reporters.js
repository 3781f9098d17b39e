'use strict';

const { missingFunctions } = require('../../../agent/errors');
const { junit } = require('../../test/reporters/junit');
const { tap } = require('../../test/reporters/tap');
const text = require('../../test/reporters/text');

/**
 * Programs use it as it is, call it, or construct it.
 * @param {text.Events} [events]
 */
function spec(events) {
  return events
    ? text.spec(events)
    : /** @type {any} */ (require('../stream')).Duplex.from(text.spec);
}

module.exports = { dot: text.dot, junit, spec, tap, ...missingFunctions('reporters', ['lcov']) };
