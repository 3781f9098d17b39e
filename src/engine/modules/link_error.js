'use strict';

module.exports = { explainLinkError: (/** @type {any[]} */ ...args) => args[0] };
