'use strict';
// An older name for a part of `http`.

const { OutgoingMessage, validateHeaderName, validateHeaderValue } = require('./http');

module.exports = { OutgoingMessage, validateHeaderName, validateHeaderValue };
