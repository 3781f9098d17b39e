'use strict';
// The browser's answers to what the web APIs ask of their host.

const { queueTask } = require('../agent/agent_binding');

const page = () => require('./loader/address_binding');

/** @param {import('../web/fetch/transport').URL} url */
const isOwnOrigin = (url) => url.origin === page().ORIGIN;

/** @type {import('../agent/web_host').WebHost} */
module.exports = {
  typeError: (_, message) => new TypeError(message),
  poolsQuickCrypto: false,

  performanceMembers: {},
  entryTypes: ['mark', 'measure'],
  queueObservers: queueTask,

  transferOfPost(options) {
    const { itemsOf, transferOfOptions } = require('../web/messaging/arguments');
    return itemsOf(options) ?? transferOfOptions(options, "'postMessage'");
  },
  isMessageSource: (value) => value === globalThis,
  isCloneableProxy: () => false,
  cloneRefusal: (name) => `${name} object could not be cloned.`,
  completeBroadcastChannel(prototype) {
    Object.defineProperty(prototype, Symbol.toStringTag, { value: 'BroadcastChannel' });
  },

  baseUrl: () => page().baseUrl(),
  blobUrlPrefix: () => `blob:${page().ORIGIN}/`,
  ownTransport: (url) =>
    url.protocol === 'http:' && isOwnOrigin(url)
      ? require('./api/fetch/folder_transport').send
      : undefined,
  networkRules: () => require('./api/fetch/network_rules'),
  queueInlineResponse: queueTask,
  responseType: (url) => (isOwnOrigin(url) ? 'basic' : 'cors'),
  invalidUrlError: (input) => new TypeError(`Failed to parse URL from ${input}`),
  networkError: (cause) => new TypeError('Failed to fetch', { cause }),
  // The signal's own listeners hear of the abort before its requests do.
  followSignal: (signal) => require('../web/events/events_binding').AbortSignal.any([signal]),
  finishBodyRead: (value) => new Promise((resolve) => queueTask(() => resolve(value))),
  finishBlobRead(value) {
    const { awaitBlob } = require('./loader/folder_binding');
    return new Promise((resolve) => awaitBlob('blob:', () => resolve(value)));
  },
  entriesOfForm: (form, submitter) =>
    Object(form).localName === 'form'
      ? require('./dom/forms/form').entriesOf(/** @type {Element} */ (form), submitter)
      : undefined,
  // Chromium leaves the escapes in.
  decodeFormName: (name) => name,
};
