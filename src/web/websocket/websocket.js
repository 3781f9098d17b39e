'use strict';
// WebSocket and CloseEvent.

const { queueTask, requireAccess, webHost } = require('../../agent/agent_binding');
const { DOMException } = require('../dom_exception');
const { bytesOf } = require('../encoding/bytes');
const { Event, EventTarget, defineHandlers } = require('../events/events_binding');
const { resolveUrl } = require('../fetch/exchange');
const { TOKEN } = require('../fetch/headers');
const { isBufferSource, makeInterface, toText, utf8BytesOf } = require('../fetch/support');
const { Channel } = require('./channel');
const { CloseCode, isApplicationCode } = require('./frames');
const { shakeHands } = require('./handshake');

const rules = webHost.networkRules().webSocket;

const STATES = { CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 };
const { CONNECTING, OPEN, CLOSING, CLOSED } = STATES;
const MAX_REASON_SIZE = 123;

/** @param {string} message */
const syntaxError = (message) => new DOMException(message, 'SyntaxError');

class CloseEvent extends Event {
  #facts;

  /** @param {string} type @param {Record<string, any> | null} [init] */
  constructor(type, init = undefined) {
    super(type, init ?? {});
    const { wasClean, code, reason = '' } = init ?? {};
    this.#facts = { wasClean: Boolean(wasClean), code: code & 0xffff, reason: toText(reason) };
  }

  get wasClean() {
    return this.#facts.wasClean;
  }

  get code() {
    return this.#facts.code;
  }

  get reason() {
    return this.#facts.reason;
  }
}

/** With the scheme of the request that opens it. @param {unknown} address */
function parseAddress(address) {
  let url;
  try {
    url = resolveUrl(address);
  } catch {
    throw syntaxError(`The URL '${address}' is invalid.`);
  }
  if (!/^(ws|http)s?:$/.test(url.protocol)) throw syntaxError('Expected a ws: or wss: URL.');
  if (url.href.includes('#')) throw syntaxError("A WebSocket's URL may not have a fragment.");
  url.protocol = url.protocol.replace('ws', 'http');
  return url;
}

/** @param {any} given one, or many */
function parseProtocols(given = []) {
  const protocols = Object(given) === given ? Array.from(given, toText) : [toText(given)];
  const distinct = new Set(protocols.map((name) => name.toLowerCase()));
  if (distinct.size === protocols.length && protocols.every((name) => TOKEN.test(name)))
    return protocols;
  throw syntaxError('Invalid Sec-WebSocket-Protocol value');
}

class WebSocket extends EventTarget {
  #url;
  #state = CONNECTING;
  #hasClosed = false;
  #protocol = '';
  #binaryType = 'blob';
  #bufferedAmount = 0;
  #cancelHandshake = () => {};
  /** @type {Channel | undefined} */
  #channel;

  /** @param {unknown} address @param {unknown} [options] */
  constructor(address, options = undefined) {
    if (arguments.length === 0) throw new TypeError('WebSocket: 1 argument required, but 0 found.');
    super();
    const url = (this.#url = parseAddress(address));
    const { protocols, headers } = rules.readOptions(options);
    const offered = parseProtocols(protocols);
    requireAccess('network', 'WebSocket');
    try {
      this.#cancelHandshake = shakeHands(url, offered, headers, (error, opened) =>
        opened ? this.#open(opened) : this.#close(undefined, error),
      );
    } catch (error) {
      queueTask(() => this.#close(undefined, error));
    }
  }

  /** @param {import('./handshake').Opened} opened */
  #open({ connection, protocol, rest }) {
    const channel = new Channel(connection, {
      message: (data) => rules.deliver(this, () => this.#messageEvent(data)),
      sent: (size) => queueTask(() => void (this.#bufferedAmount -= size)),
      closing: () => rules.deliver(this, () => void (this.#state = Math.max(this.#state, CLOSING))),
      closed: (closeFrame, error) => this.#close(closeFrame, error),
    });
    this.#channel = channel;
    rules.deliver(this, () => {
      if (this.#state !== CONNECTING) return undefined;
      this.#state = OPEN;
      this.#protocol = protocol;
      return new Event('open');
    });
    return () => channel.receive(rest);
  }

  /** @param {string | Uint8Array} payload */
  #messageEvent(payload) {
    if (this.#state !== OPEN) return undefined;
    const { MessageEvent } = require('../messaging/messaging_binding');
    /** @type {unknown} */
    let data = payload;
    if (typeof payload !== 'string')
      data =
        this.#binaryType === 'blob'
          ? new (require('../fetch/blob').Blob)([payload])
          : payload.buffer;
    return new MessageEvent('message', { data, origin: this.#url.origin.replace('http', 'ws') });
  }

  /** @param {import('./channel').CloseFrame | undefined} closeFrame @param {unknown} [error] */
  #close(closeFrame, error) {
    if (this.#hasClosed) return;
    this.#hasClosed = true;
    const facts = { wasClean: Boolean(closeFrame), code: CloseCode.ABNORMAL, ...closeFrame };
    rules.deliver(this, () => {
      this.#state = CLOSED;
      return closeFrame ? undefined : rules.errorEvent(error);
    });
    rules.deliver(this, () => new CloseEvent('close', facts));
  }

  /** @param {any} data */
  send(data) {
    if (arguments.length === 0) throw new TypeError('send: 1 argument required, but 0 found.');
    if (this.#state === CONNECTING)
      throw new DOMException('Sent before connected.', 'InvalidStateError');
    const { Blob, bytesOfBlob } = require('../fetch/blob');
    const binary = data instanceof Blob ? bytesOfBlob(data) : isBufferSource(data) && bytesOf(data);
    const payload = binary || utf8BytesOf(`${data}`);
    this.#bufferedAmount += payload.length;
    if (this.#state === OPEN) this.#channel?.send(payload, !binary);
  }

  /** @param {unknown} [code] @param {unknown} [reason] */
  close(code = undefined, reason = undefined) {
    const number = code === undefined ? undefined : Math.round(Number(code));
    const text = reason === undefined ? '' : toText(reason);
    if (number !== undefined && number !== CloseCode.NORMAL && !isApplicationCode(number))
      throw new DOMException('invalid code', 'InvalidAccessError');
    if (utf8BytesOf(text).length > MAX_REASON_SIZE)
      throw syntaxError(`A reason may have at most ${MAX_REASON_SIZE} bytes.`);
    if (this.#state >= CLOSING) return;
    this.#state = CLOSING;
    if (this.#channel)
      return this.#channel.close(number ?? (text ? CloseCode.NORMAL : undefined), text);
    this.#cancelHandshake();
    queueTask(() => this.#close(undefined, new Error('It was closed before it was open')));
  }

  get url() {
    return this.#url.href.replace('http', 'ws');
  }

  get readyState() {
    return this.#state;
  }

  get bufferedAmount() {
    return this.#bufferedAmount;
  }

  get protocol() {
    return this.#protocol;
  }

  /** None is offered. */
  get extensions() {
    return '';
  }

  get binaryType() {
    return this.#binaryType;
  }

  set binaryType(type) {
    if (type === 'blob' || type === 'arraybuffer') this.#binaryType = type;
  }
}

[CloseEvent, WebSocket].forEach(makeInterface);
defineHandlers(WebSocket.prototype, 'onopen', 'onmessage', 'onerror', 'onclose');
for (const [name, value] of Object.entries(STATES)) {
  for (const owner of [WebSocket, WebSocket.prototype])
    Object.defineProperty(owner, name, { value, enumerable: true });
}

module.exports = { CloseEvent, WebSocket };
