'use strict';
// An older name for a part of `http`.

const { ClientRequest } = require('./http');

module.exports = { ClientRequest };
