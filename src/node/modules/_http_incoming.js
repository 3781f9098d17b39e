'use strict';
// An older name for a part of `http`.

const { IncomingMessage } = require('./http');

module.exports = { IncomingMessage };
