'use strict';
// The browser around the page. Nobody sits before it, so every dialog is dismissed.

const { write } = require('../../agent/agent_binding');

/** The same on every machine, so that a pool of workers is too. */
const CORES = 4;

/** @template T @param {string} kind @param {T} answer */
const dialog =
  (kind, answer) =>
  (message = '') => {
    write(2, `${kind}: ${message}\n`);
    return answer;
  };

/** @param {string} name */
const missing = (name) => () => {
  throw require('../../agent/errors').missingApi(name);
};

module.exports = {
  navigator: { userAgent: 'gyre', language: 'en-US', onLine: true, hardwareConcurrency: CORES },
  alert: dialog('alert', undefined),
  confirm: dialog('confirm', false),
  prompt: dialog('prompt', null),
  open: missing('window.open'),
  getComputedStyle: missing('getComputedStyle'),
};
