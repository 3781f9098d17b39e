'use strict';
// The body of a request or a response. It becomes a stream only for those who ask for one.

const { webHost } = require('../../agent/agent_binding');
const { isUint8Array } = require('../../agent/brands');
const { bytesOf } = require('../encoding/bytes');
const { Feed } = require('./feed');
const support = require('./support');

const { concatenate, isBufferSource } = support;

/** @typedef {import('web-streams-polyfill').ReadableStream<Uint8Array>} Stream */

/**
 * @param {Feed} feed
 * @returns {Stream}
 */
function streamOf(feed) {
  return new (require('../streams').ReadableStream)({
    type: 'bytes',
    async pull(controller) {
      const bytes = await feed.read();
      // A byte stream takes over the memory that it is given, which may be a blob's or a socket's.
      if (bytes) return controller.enqueue(new Uint8Array(bytes));
      controller.close();
      controller.byobRequest?.respond(0);
    },
    cancel: () => feed.cancel(),
  });
}

/** @param {Stream} stream */
async function readStream(stream) {
  const pieces = [];
  const reader = stream.getReader();
  for (let step; !(step = await reader.read()).done;) {
    if (!isUint8Array(step.value)) throw new TypeError('Received non-Uint8Array chunk');
    pieces.push(step.value);
  }
  return concatenate(pieces);
}

/** @param {Feed} feed */
async function readFeed(feed) {
  const pieces = [];
  for (let bytes; (bytes = await feed.read());) pieces.push(bytes);
  return concatenate(pieces);
}

class Body {
  /** @type {Uint8Array | undefined} All of it, if that was known from the start. */
  bytes;
  /** @type {Feed | Stream} */
  #source;
  #wasTaken = false;

  /** @param {Feed | Stream} source */
  constructor(source) {
    this.#source = source;
  }

  /** @param {Uint8Array} bytes which nobody will change */
  static of(bytes) {
    const feed = new Feed();
    feed.push(bytes);
    feed.end();
    return Object.assign(new Body(feed), { bytes });
  }

  get stream() {
    if (!(this.#source instanceof Feed)) return this.#source;
    const stream = streamOf(this.#wasTaken ? new Feed() : this.#source);
    if (this.#wasTaken) stream.getReader();
    return (this.#source = stream);
  }

  get isUsed() {
    const source = this.#source;
    return (
      this.#wasTaken || (!(source instanceof Feed) && require('../streams').isDisturbed(source))
    );
  }

  #requireUsable() {
    if (this.isUsed || (!(this.#source instanceof Feed) && this.#source.locked)) {
      throw new TypeError('Body is unusable: Body has already been read');
    }
  }

  /** A body of the same contents, which leaves this one used. */
  take() {
    this.#requireUsable();
    this.#wasTaken = true;
    return Object.assign(new Body(this.#source), { bytes: this.bytes });
  }

  clone() {
    this.#requireUsable();
    if (this.bytes) return Body.of(this.bytes);
    const [kept, given] = this.stream.tee();
    this.#source = kept;
    return new Body(given);
  }

  read() {
    const source = this.take().#source;
    return source instanceof Feed ? readFeed(source) : readStream(source);
  }
}

/**
 * @param {any} value
 * @returns {{body: Body, type?: string}}
 */
function extractBody(value) {
  if (isBufferSource(value)) return { body: Body.of(concatenate([bytesOf(value)])) };
  const tag = value[Symbol.toStringTag];
  if (tag === 'ReadableStream') return { body: new Body(value).take() };
  if (tag === 'Blob' || tag === 'File') {
    return { body: Body.of(require('./blob').bytesOfBlob(value)), type: value.type };
  }
  if (tag === 'FormData') {
    const { bytes, type } = require('./form_data').encodeForm(value);
    return { body: Body.of(bytes), type };
  }
  if (typeof value[Symbol.asyncIterator] === 'function') {
    return { body: new Body(require('../streams').ReadableStream.from(toBytes(value))) };
  }
  const type = tag === 'URLSearchParams' ? 'application/x-www-form-urlencoded' : 'text/plain';
  return { body: Body.of(support.utf8BytesOf(`${value}`)), type: `${type};charset=UTF-8` };
}

/** @param {AsyncIterable<unknown>} chunks */
async function* toBytes(chunks) {
  for await (const chunk of chunks) {
    yield isBufferSource(chunk) ? bytesOf(chunk) : support.utf8BytesOf(`${chunk}`);
  }
}

/** @type {(owner: BodyOwner) => Body | null} */
let bodyOf;
/** @type {(owner: BodyOwner, body: Body | null) => void} */
let setBody;

/** What Request and Response have in common. */
class BodyOwner {
  /** @type {Body | null} */
  #body = null;

  static {
    bodyOf = (owner) => owner.#body;
    setBody = (owner, body) => void (owner.#body = body);
  }

  /**
   * @template T
   * @param {(bytes: Uint8Array<ArrayBuffer>, type: string) => T} convert
   */
  async #read(convert) {
    const body = this.#body?.take();
    const bytes = body
      ? await webHost.finishBodyRead(body.bytes?.slice() ?? (await body.read()))
      : new Uint8Array();
    const { headers } = /** @type {{headers?: import('./headers').Headers}} */ (this);
    return convert(bytes, headers?.get('content-type') ?? '');
  }

  get body() {
    return this.#body?.stream ?? null;
  }

  get bodyUsed() {
    return this.#body?.isUsed ?? false;
  }

  bytes() {
    return this.#read((bytes) => bytes);
  }

  arrayBuffer() {
    return this.#read((bytes) => bytes.buffer);
  }

  text() {
    return this.#read(support.utf8TextOf);
  }

  json() {
    return this.#read((bytes) => JSON.parse(support.utf8TextOf(bytes)));
  }

  blob() {
    return this.#read((bytes, type) => new (require('./blob').Blob)([bytes], { type }));
  }

  formData() {
    return this.#read(require('./form_data').decodeForm);
  }
}

/**
 * Gives `owner` the body that `value` stands for, and its type unless `headers` name one.
 * @param {BodyOwner} owner
 * @param {unknown} value
 * @param {import('./headers').Headers} headers
 */
function giveBody(owner, value, headers) {
  const { body, type } = extractBody(value);
  setBody(owner, body);
  if (type && !headers.has('content-type')) headers.set('content-type', type);
}

support.makeInterface(BodyOwner);

module.exports = { Body, BodyOwner, bodyOf, setBody, giveBody, extractBody };
