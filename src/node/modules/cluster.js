'use strict';
// A primary that cannot fork. Loggers listen here for the messages of workers, just in case.

const { missingFunctions } = require('../../agent/errors');
const EventEmitter = require('./events');

module.exports = Object.assign(new EventEmitter(), {
  isMaster: true,
  isPrimary: true,
  isWorker: false,
  workers: {},
  ...missingFunctions('cluster', ['Worker', 'disconnect', 'fork', 'setupMaster', 'setupPrimary']),
});
