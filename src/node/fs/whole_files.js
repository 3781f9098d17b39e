'use strict';
// Reading or writing a whole file with `signal` or `flush`, which takes a step for each system call.

const { Buffer } = require('../modules/buffer');
const { fileTooLarge } = require('./errors');
const binding = require('./fs_binding');
const { abortCheck, customStep, runLater, step } = require('./plan');
const { toStats } = require('./stats');

/** @typedef {import('./arguments').Path | number} File */
/** @typedef {import('./plan').Steps} Steps */

/** As much as Node moves between two looks at the signal. */
const CHUNK_SIZE = 512 * 1024;
const LARGEST_FILE = 2 ** 31 - 1;
const OWN_POSITION = -1;

/**
 * As in Node, the forms that `fs` itself has go through its public function, which tests watch.
 * @param {number} fd
 */
function flushing(fd) {
  const fs = require('../modules/fs');
  return customStep(
    (callback, purpose) => {
      if (purpose % binding.FORM_COUNT === binding.CALLBACK) fs.fsync(fd, callback);
      else runLater(purpose, step(binding.fsync, [fd]), callback);
    },
    () => fs.fsyncSync(fd),
  );
}

/**
 * @param {File} file a descriptor is left open
 * @param {number[]} opening the flags and the mode
 * @param {AbortSignal | undefined} signal
 * @param {(fd: number) => Steps} use
 * @returns {Steps}
 */
function* withOpenFile(file, opening, signal, use) {
  if (typeof file === 'number') return yield use(file);
  yield abortCheck(signal);
  const fd = yield step(binding.open, [file, ...opening]);
  try {
    return yield use(fd);
  } finally {
    yield step(binding.close, [fd]);
  }
}

/**
 * @param {File} file
 * @param {number[]} opening
 * @param {AbortSignal} signal
 * @param {(bytes: Uint8Array) => unknown} convert
 */
function readInSteps(file, opening, signal, convert) {
  return withOpenFile(file, opening, signal, function* (fd) {
    const { size } = yield step(binding.fstat, [fd, false], toStats);
    if (size > LARGEST_FILE) throw fileTooLarge(size);
    const room = new Uint8Array(Math.min(size || CHUNK_SIZE, CHUNK_SIZE));
    const chunks = [];
    for (let total = 0; total <= LARGEST_FILE;) {
      yield abortCheck(signal);
      const count = yield step(binding.read, [fd, room, room.length, OWN_POSITION]);
      if (count === 0) return convert(new Uint8Array(Buffer.concat(chunks)));
      chunks.push(room.slice(0, count));
      total += count;
    }
    throw fileTooLarge(LARGEST_FILE + 1);
  });
}

/**
 * @param {File} file
 * @param {string | Uint8Array} contents
 * @param {number[]} opening
 * @param {{flush?: boolean, signal?: AbortSignal}} options
 */
function writeInSteps(file, contents, opening, { flush, signal }) {
  const bytes = typeof contents === 'string' ? Buffer.from(contents) : contents;
  return withOpenFile(file, opening, signal, function* (fd) {
    let done = 0;
    do {
      yield abortCheck(signal);
      const chunk = bytes.subarray(done, done + CHUNK_SIZE);
      done += yield step(binding.write, [fd, chunk, OWN_POSITION]);
    } while (done < bytes.length);
    if (flush) yield flushing(fd);
  });
}

module.exports = { readInSteps, writeInSteps };
