'use strict';

const binding = require('../../../web/messaging/messaging_binding');
const { ORIGIN } = require('../../loader/address_binding');
const { queueWindowMessage } = require('../browser_binding');

const API = "'postMessage' on 'Window'";

class MessageChannel {
  #ports = binding.openChannel();

  get port1() {
    return this.#ports[0];
  }

  get port2() {
    return this.#ports[1];
  }

  get [Symbol.toStringTag]() {
    return 'MessageChannel';
  }
}

/** @param {string} target */
function isOwnOrigin(target) {
  if (target === '*' || target === '/' || target === ORIGIN) return true;
  const { URL } = require('../../../web/url/url');
  if (URL.canParse(target)) return new URL(target).origin === ORIGIN;
  const { DOMException } = require('../../../web/dom_exception');
  throw new DOMException(
    `Failed to execute ${API}: Invalid target origin '${target}' in a call to 'postMessage'.`,
    'SyntaxError',
  );
}

/**
 * `postMessage(message, targetOrigin, transfer)` or `postMessage(message, options)`.
 * @param {unknown} message
 * @param {any} target
 * @param {unknown} transfer
 */
function postMessage(message, target = undefined, transfer = undefined) {
  if (arguments.length === 0) {
    throw new TypeError(`Failed to execute ${API}: 1 argument required, but only 0 present.`);
  }
  const isOptions = arguments.length < 3 && (typeof target === 'object' || target === undefined);
  const options = isOptions ? (target ?? {}) : { targetOrigin: `${target}`, transfer };
  const list = require('../../../web/messaging/arguments').transferOfOptions(options, API);
  const [data, ports] = binding.cloneValue(message, list, API);
  if (!isOwnOrigin(`${options.targetOrigin ?? '/'}`)) return;
  queueWindowMessage(data, ports);
}

module.exports = { MessageChannel, postMessage };
