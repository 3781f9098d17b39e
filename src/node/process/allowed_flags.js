'use strict';
// process.allowedNodeEnvironmentFlags: the options that gyre honours in NODE_OPTIONS.

const names = require('./process_binding').environmentOptions();

const undashed = (/** @type {string} */ word) => word.replace(/^--?/, '');

/** A set that cannot change, and that knows an option in each of its spellings. */
class NodeEnvironmentFlagsSet extends Set {
  add() {
    return this;
  }

  delete() {
    return false;
  }

  clear() {}

  /** @param {unknown} word */
  has(word) {
    if (typeof word !== 'string') return false;
    const name = word.replaceAll('_', '-');
    if (name.startsWith('-')) return super.has(name.replace(/=.*$/, ''));
    return names.some((each) => undashed(each) === name);
  }
}

const flags = new NodeEnvironmentFlagsSet();
for (const name of names) Set.prototype.add.call(flags, name.replace(/=.*$/, ''));

module.exports = Object.freeze(flags);
