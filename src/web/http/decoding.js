'use strict';
// Undoes a response's content encodings, off the loop's thread.

const { concatenate, headerValue } = require('../fetch/support');

/**
 * @typedef {import('../fetch/transport').Transport} Transport
 * @typedef {Omit<import('../fetch/transport').Receiver, 'head'>} Sink
 * @typedef {import('../fetch/transport').Transfer} Transfer
 * @typedef {import('../compression/zlib_binding').Codec} Codec
 */

/** Each multiplies the work that a few bytes can ask for. */
const MAX_ENCODINGS = 5;
const OUTPUT_SIZE = 64 * 1024;
/** Every format has this value for "go on". Unlike "finish", it accepts input that is cut short. */
const NO_FLUSH = 0;

const codecs = () => require('../compression/zlib_binding');

/** @param {number} windowBits which also name the format, as in zlib's inflateInit2() */
const inflater = (windowBits) =>
  codecs().createDeflate(false, Int32Array.of(windowBits, 0, 0, 0), new Uint8Array());

/** @type {Map<string, (firstByte: number) => Codec>} */
const FORMATS = new Map([
  ['gzip', () => inflater(31)],
  ['x-gzip', () => inflater(31)],
  // Many servers leave zlib's header out.
  ['deflate', (/** @type {number} */ firstByte) => inflater((firstByte & 0x0f) === 8 ? 15 : -15)],
  ['br', () => codecs().createBrotli(false, new Int32Array(), new Uint8Array())],
  ['zstd', () => codecs().createZstd(false, new Int32Array(), new Uint8Array())],
]);

/** One encoding: a sink for what comes before it, and a transfer for what comes after. */
class Decoder {
  /** @type {Sink} */
  sink = /** @type {any} */ (undefined);
  #source;
  #createCodec;
  /** @type {Codec | undefined} */
  #codec;
  /** @type {Uint8Array[]} */
  #input = [];
  #hasMoreOutput = false;
  #hasEnded = false;
  #isRunning = false;
  #isPaused = false;
  #isOver = false;

  /** @param {Transfer} source @param {(firstByte: number) => Codec} createCodec */
  constructor(source, createCodec) {
    this.#source = source;
    this.#createCodec = createCodec;
  }

  /** @param {Uint8Array} bytes */
  data(bytes) {
    if (bytes.length === 0) return;
    this.#input.push(bytes);
    this.#source.setPaused(true);
    this.#run();
  }

  end() {
    this.#hasEnded = true;
    this.#run();
  }

  /** @param {unknown} cause */
  fail(cause) {
    this.cancel();
    this.sink.fail(cause);
  }

  /** @param {boolean} paused */
  setPaused(paused) {
    this.#isPaused = paused;
    this.#run();
  }

  cancel() {
    this.#isOver = true;
    this.#source.cancel();
  }

  #run() {
    if (this.#isRunning || this.#isPaused || this.#isOver) return;
    try {
      if (!this.#hasMoreOutput && !this.#feed()) return;
      this.#isRunning = true;
      this.#codec?.run(NO_FLUSH, OUTPUT_SIZE, (outcome) => this.#onOutcome(outcome));
    } catch (cause) {
      this.fail(cause);
    }
  }

  /** @returns {boolean} whether there was any input */
  #feed() {
    if (this.#input.length > 0) {
      const bytes = concatenate(this.#input.splice(0));
      (this.#codec ??= this.#createCodec(bytes[0])).feed(bytes);
      return true;
    }
    this.#isOver = this.#hasEnded;
    if (this.#hasEnded) this.sink.end();
    else this.#source.setPaused(false);
    return false;
  }

  /** @param {Uint8Array | string} outcome */
  #onOutcome(outcome) {
    if (this.#isOver) return;
    if (typeof outcome === 'string') {
      const { statuses } = codecs();
      const code = Object.keys(statuses).find((name) => statuses[name] === this.#codec?.status);
      return this.fail(Object.assign(new Error(outcome), code && { code }));
    }
    this.#hasMoreOutput = outcome.length === OUTPUT_SIZE;
    this.sink.data(outcome);
    this.#isRunning = false;
    this.#run();
  }
}

/**
 * In the order in which they are undone. None, if any of them is unknown.
 * @param {import('../fetch/transport').HeaderList} headers
 */
function formatsOf(headers) {
  const names = headerValue(headers, 'content-encoding')?.toLowerCase().split(',') ?? [];
  if (names.length > MAX_ENCODINGS) {
    throw new Error(
      `too many content-encodings in response: ${names.length}, maximum allowed is ${MAX_ENCODINGS}`,
    );
  }
  const formats = names.flatMap((name) => FORMATS.get(name.trim()) ?? []);
  return formats.length === names.length ? formats.reverse() : [];
}

/**
 * @param {Transport} send
 * @returns {Transport}
 */
function withDecoding(send) {
  return (request, receiver) => {
    /** @type {{sink: Sink}} */
    const wire = { sink: receiver };

    /** @param {import('../fetch/transport').Head} head */
    function head(head) {
      let last = wire;
      try {
        for (const format of formatsOf(head.headers))
          transfer = last = last.sink = new Decoder(transfer, format);
      } catch (cause) {
        transfer.cancel();
        return receiver.fail(cause);
      }
      last.sink = receiver;
      receiver.head(head);
    }

    let transfer = send(request, {
      head,
      data: (bytes) => wire.sink.data(bytes),
      end: () => wire.sink.end(),
      fail: (cause) => wire.sink.fail(cause),
    });
    return { setPaused: (paused) => transfer.setPaused(paused), cancel: () => transfer.cancel() };
  };
}

module.exports = { withDecoding };
