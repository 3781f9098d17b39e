'use strict';
// The browser around the page. No person can answer a dialog, so each is dismissed.

const { write } = require('../../agent/agent_binding');
const { pageUrl } = require('../dom/dom_binding');
const { accessor, missing } = require('../dom/scripted');

/** The same on every machine, so that a pool of workers is too. */
const CORES = 4;

/** @template T @param {string} kind @param {T} answer */
const dialog =
  (kind, answer) =>
  (message = '') => {
    write(2, `${kind}: ${message}\n`);
    return answer;
  };

/** With no layout, the page fits its window. */
const scroll = () => {};

module.exports = {
  navigator: {
    userAgent: 'gyre',
    appVersion: 'gyre',
    vendor: '',
    platform: 'Linux',
    language: 'en-US',
    languages: Object.freeze(['en-US']),
    onLine: true,
    cookieEnabled: true,
    maxTouchPoints: 0,
    hardwareConcurrency: CORES,
  },
  alert: dialog('alert', undefined),
  confirm: dialog('confirm', false),
  prompt: dialog('prompt', null),
  open: missing('window.open').value,
  scroll,
  scrollBy: scroll,
  scrollTo: scroll,
  Document: {
    cookie: accessor(
      () => require('../loop/cookies').documentCookie(pageUrl()),
      (_, text) => require('../loop/cookies').setDocumentCookie(pageUrl(), `${text}`),
    ),
  },
};
