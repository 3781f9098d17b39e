'use strict';
// An older name for a part of `http`.

const { STATUS_CODES, Server, ServerResponse } = require('./http');

module.exports = { STATUS_CODES, Server, ServerResponse };
