'use strict';

const { dlopen, errno, fs, priority, signals } = require('../constants_binding');

module.exports = Object.freeze({ ...dlopen, ...errno, ...priority, ...signals, ...fs });
