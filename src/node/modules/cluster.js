'use strict';
// Not supported. It loads, for the packages that require it and never use it.

const { missingFunctions } = require('../../web/errors');

module.exports = {
  isMaster: true,
  isPrimary: true,
  isWorker: false,
  workers: {},
  ...missingFunctions('cluster', [
    'Worker',
    'disconnect',
    'fork',
    'on',
    'once',
    'setupMaster',
    'setupPrimary',
  ]),
};
