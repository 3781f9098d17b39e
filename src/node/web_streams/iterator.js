'use strict';
// `for await` over a ReadableStream. The first step waits a job before it reads; a later one
// answers as soon as there is a chunk.

const { ReadableStreamDefaultReader } = require('web-streams-polyfill');
const { operations } = require('./operations');

const asyncGeneratorPrototype = Object.getPrototypeOf(async function* () {}).prototype;
const asyncIteratorPrototype = Object.getPrototypeOf(asyncGeneratorPrototype);

/**
 * @param {import('./operations').Inner} stream
 * @param {boolean} preventCancel
 */
function iterate(stream, preventCancel) {
  const reader = new ReadableStreamDefaultReader(stream);
  /** @type {Promise<unknown> | undefined} The step that the next one has to wait for. */
  let ongoing;
  let hasBegun = false;
  let isDone = false;

  function finish() {
    ongoing = undefined;
    isDone = true;
    operations.releaseReader(reader);
  }

  function read() {
    return new Promise((resolve, reject) => {
      if (isDone) return resolve({ done: true, value: undefined });
      operations.read(reader, {
        _chunkSteps(value) {
          ongoing = undefined;
          resolve({ done: false, value });
        },
        _closeSteps() {
          finish();
          resolve({ done: true, value: undefined });
        },
        _errorSteps(error) {
          finish();
          reject(error);
        },
      });
    });
  }

  /** @param {unknown} value */
  async function leave(value) {
    if (!isDone) {
      isDone = true;
      const cancelling = preventCancel ? undefined : operations.cancel(stream, value);
      operations.releaseReader(reader);
      if (cancelling) await cancelling;
    }
    return { done: true, value };
  }

  return {
    __proto__: asyncIteratorPrototype,
    next() {
      if (!hasBegun) ongoing = Promise.resolve();
      hasBegun = true;
      if (ongoing) return (ongoing = ongoing.then(read, read));
      const hasChunk = !isDone && stream._state === 'readable' && operations.hasAnswer(reader);
      return hasChunk ? read() : (ongoing = read());
    },
    /** @param {unknown} value */
    return(value) {
      hasBegun = true;
      const step = () => leave(value);
      return (ongoing = ongoing ? ongoing.then(step, step) : step());
    },
  };
}

module.exports = { iterate };
