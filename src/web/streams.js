'use strict';

const streams = require('web-streams-polyfill');
const { webHost } = require('../agent/agent_binding');
const { makeInterface } = require('./fetch/support');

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
    void this.#stream; // throws for anything else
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
      transform: (chunk, controller) => {
        if (chunk === undefined)
          throw webHost.typeError(
            'ERR_INVALID_ARG_TYPE',
            'The "chunk" argument must be of type string. Received undefined',
          );
        pass(controller, decoder.decode(chunk, { stream: true }));
      },
      flush: (controller) => pass(controller, decoder.decode()),
    });
  }

  get encoding() {
    return this.#decoder.encoding;
  }

  get fatal() {
    return this.#decoder.fatal;
  }

  get ignoreBOM() {
    return this.#decoder.ignoreBOM;
  }

  get readable() {
    return this.#stream.readable;
  }

  get writable() {
    return this.#stream.writable;
  }
}

const classes = { ...streams, TextEncoderStream, TextDecoderStream };
Reflect.deleteProperty(classes, 'operations');
makeInterface(TextEncoderStream);
makeInterface(TextDecoderStream);
webHost.completeStreams?.(classes);

module.exports = { ...classes, isDisturbed };
