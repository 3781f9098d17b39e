'use strict';
// --test-reporter and --test-reporter-destination.

const { invalidArgType, invalidArgValue } = require('../../../agent/errors');
const { resolve } = require('../../modules/path');
const process = require('../../modules/process');
const { valuesOf } = require('../../process/options');

/** @type {any} */
const stream = require('../../modules/stream');

/** @param {string} name one of Node's, or a module whose default export is a reporter */
async function load(name) {
  const builtin = require('../../modules/test/reporters');
  if (Object.hasOwn(builtin, name)) return Reflect.get(builtin, name);
  const { importDynamically } = require('../../loader/esm');
  const { default: found } = /** @type {any} */ (await importDynamically(name, resolve('[test]')));
  if (Object(found) !== found) throw invalidArgType('Reporter', ['function', 'stream'], found);
  return found.prototype instanceof stream ? new found() : found;
}

/** @param {string} destination */
function open(destination) {
  if (destination === 'stdout' || destination === 'stderr') return process[destination];
  return /** @type {any} */ (require('../../modules/fs')).createWriteStream(destination);
}

/**
 * Gives a promise that all has been written.
 * @param {any} events which keeps them until the reporters have loaded
 */
function attachReporters(events) {
  const names = valuesOf('--test-reporter');
  const destinations = valuesOf('--test-reporter-destination');
  if (names.length + destinations.length === 0) names.push('spec');
  if (names.length === 1 && destinations.length === 0) destinations.push('stdout');
  if (names.length !== destinations.length) {
    const reason = "must match the number of specified '--test-reporter-destination'";
    throw invalidArgValue('--test-reporter', names, reason);
  }
  /** @type {(reporter: unknown, index: number) => Promise<void>} */
  const start = (reporter, index) => {
    const own = events.pipe(new stream.PassThrough({ objectMode: true }));
    const end = !/^std(out|err)$/.test(destinations[index]);
    return stream.promises.pipeline(own, reporter, open(destinations[index]), { end });
  };
  return Promise.all(names.map(load)).then((reporters) => Promise.all(reporters.map(start)));
}

module.exports = { attachReporters };
