'use strict';
// Node's query strings, for the package behind url.parse() and url.format().

const { parse, stringify } = require('../modules/querystring');

module.exports = { parse, stringify: (/** @type {object} */ query) => stringify(query) };
