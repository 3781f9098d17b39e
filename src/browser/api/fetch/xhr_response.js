'use strict';

const { frozenHeaders } = require('../../../web/fetch/headers');
const { concatenate, utf8TextOf } = require('../../../web/fetch/support');

/** What an XMLHttpRequest has received. */
class Received {
  /** @type {Uint8Array[]} */
  #pieces = [];
  /** @type {{value: unknown} | undefined} */
  #converted;
  size = 0;

  /**
   * With no arguments, it is nothing: the state before a response, and after a failure.
   * @param {import('../../../web/fetch/transport').Head} head
   */
  constructor(
    { status, statusText, headers } = { status: 0, statusText: '', headers: [] },
    url = '',
  ) {
    this.status = status;
    this.statusText = statusText;
    this.headers = frozenHeaders(headers.filter(([name]) => name !== 'set-cookie'));
    this.url = url.split('#')[0];
  }

  /** @param {Uint8Array} bytes */
  add(bytes) {
    this.#pieces.push(bytes);
    this.size += bytes.length;
  }

  get text() {
    return utf8TextOf(concatenate(this.#pieces));
  }

  /** The fields of a ProgressEvent. */
  get progress() {
    const total = Number(this.headers.get('content-length'));
    return { loaded: this.size, total, lengthComputable: total > 0 };
  }

  /**
   * The same object every time, except that Chromium parses JSON anew.
   * @param {string} responseType
   * @param {string | undefined} mimeType
   */
  as(responseType, mimeType) {
    if (responseType === 'json') return this.#parsed;
    this.#converted ??= { value: this.#convert(responseType, mimeType) };
    return this.#converted.value;
  }

  /** @type {(responseType: string, mimeType: string | undefined) => unknown} */
  #convert(responseType, mimeType) {
    if (responseType === 'arraybuffer') return concatenate(this.#pieces).buffer;
    if (responseType === 'blob') {
      const type = mimeType ?? this.headers.get('content-type') ?? '';
      return new (require('../../../web/fetch/blob').Blob)(this.#pieces, { type });
    }
    throw require('../../../agent/errors').missingApi("XMLHttpRequest's response type 'document'");
  }

  get #parsed() {
    try {
      return JSON.parse(this.text);
    } catch {
      return null;
    }
  }
}

module.exports = { Received };
