'use strict';
// An older name for a part of `http`.

const { Agent, globalAgent } = require('./http');

module.exports = { Agent, globalAgent };
