'use strict';
// fs.openAsBlob. The blob holds the file's bytes, and cannot be read once the file has changed.

const { validateObject, validateString } = require('../../agent/validate');
const { DOMException } = require('../../web/dom_exception');
const { Blob } = require('../../web/fetch/blob');
const { toPath } = require('./arguments');
const { stat } = require('./folders');
const { apis, BLOCKING } = require('./fs_binding');
const { ignoring, runNow } = require('./plan');
const { byPath } = require('./planners');

/** @param {import('./plan').Plan} plan */
const run = (plan) => runNow(apis.readFile + BLOCKING, plan);

/** @param {import('node:fs').Stats | undefined} stats */
const versionOf = (stats) => `${stats?.size} ${stats?.mtimeMs}`;

const notReadable = () => new DOMException('The blob could not be read', 'NotReadableError');

class FileBlob extends Blob {
  #isCurrent;

  /**
   * @param {unknown} contents
   * @param {string} type
   * @param {() => boolean} isCurrent
   */
  constructor(contents, type, isCurrent) {
    super([contents], { type });
    this.#isCurrent = isCurrent;
  }

  slice(start = 0, end = this.size, type = '') {
    return new FileBlob(super.slice(start, end), type, this.#isCurrent);
  }

  text() {
    return this.#isCurrent() ? super.text() : Promise.reject(notReadable());
  }

  bytes() {
    return this.#isCurrent() ? super.bytes() : Promise.reject(notReadable());
  }

  arrayBuffer() {
    return this.#isCurrent() ? super.arrayBuffer() : Promise.reject(notReadable());
  }

  stream() {
    const { ReadableStream } = require('../../web/streams');
    /** @type {any} */
    const source = {
      type: 'bytes',
      pull: async (/** @type {ReadableByteStreamController} */ controller) => {
        const bytes = await this.bytes();
        if (bytes.length > 0) controller.enqueue(bytes);
        controller.close();
        controller.byobRequest?.respond(0);
      },
    };
    return new ReadableStream(source);
  }
}

FileBlob.prototype.constructor = Blob;

/**
 * @param {unknown} file
 * @param {{type?: string}} [options]
 */
function openAsBlobSync(file, options = {}) {
  validateObject(options, 'options');
  const type = options.type || '';
  validateString(type, 'options.type');
  const path = toPath(file);
  const version = versionOf(run(stat(path)));
  const isCurrent = () => versionOf(run(ignoring(['ENOENT', 'ENOTDIR'], stat(path)))) === version;
  return new FileBlob(run(byPath.readFile(path)), type, isCurrent);
}

module.exports = { openAsBlobSync };
