'use strict';

const streams = require('web-streams-polyfill');

/**
 * Whether anything has read from the stream or cancelled it. The package keeps that to itself.
 * @param {object} stream
 */
function isDisturbed(stream) {
  return Reflect.get(stream, '_disturbed') === true;
}

class TextEncoderStream {
  #stream;

  constructor() {
    const encoder = new (require('./encoding/encoding').TextEncoder)();
    let heldSurrogate = '';
    this.#stream = new streams.TransformStream({
      transform(chunk, controller) {
        const text = `${heldSurrogate}${chunk}`;
        heldSurrogate = /[\ud800-\udbff]$/.exec(text.slice(-1))?.[0] ?? '';
        const whole = text.slice(0, text.length - heldSurrogate.length);
        if (whole) controller.enqueue(encoder.encode(whole));
      },
      flush: (controller) => void (heldSurrogate && controller.enqueue(encoder.encode('\ufffd'))),
    });
  }

  get encoding() {
    return 'utf-8';
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

class TextDecoderStream {
  #decoder;
  #stream;

  constructor(label = 'utf-8', options = {}) {
    const decoder = (this.#decoder = new (require('./encoding/encoding').TextDecoder)(
      label,
      options,
    ));
    /** @type {(controller: {enqueue(text: string): void}, text: string) => void} */
    const pass = (controller, text) => void (text && controller.enqueue(text));
    this.#stream = new streams.TransformStream({
      transform: (chunk, controller) => pass(controller, decoder.decode(chunk, { stream: true })),
      flush: (controller) => pass(controller, decoder.decode()),
    });
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

module.exports = { ...streams, TextEncoderStream, TextDecoderStream, isDisturbed };
