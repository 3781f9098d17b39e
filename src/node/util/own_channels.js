'use strict';
// How Node's own modules publish on diagnostics channels, without loading that module: until the
// program has loaded it, nobody can be listening.

/** @type {{channel?: (name: string) => {publish(message: object): void}}} */
const source = {};

/**
 * @param {string} name
 * @param {object} message
 */
function publish(name, message) {
  source.channel?.(name).publish(message);
}

module.exports = { publish, source };
