'use strict';
// How `process` differs in a worker.

const { codedError } = require('../../agent/errors');

const MAIN_THREAD_ONLY = [
  'abort',
  'chdir',
  'initgroups',
  'setegid',
  'seteuid',
  'setgid',
  'setgroups',
  'setuid',
];

function inheritance() {
  return /** @type {import('./inherited').Inheritance} */ (require('./inherited').inherited);
}

/** @type {import('./stdio').Stdio | undefined} */
let madeStdio;

function stdio() {
  if (madeStdio) return madeStdio;
  const { control, hasStdin } = inheritance();
  const streams = (madeStdio = new (require('./stdio').Stdio)(control));
  if (!hasStdin) streams.readable('stdin', false).push(null);
  const process = require('../modules/process');
  if (process._exiting) streams.flush();
  else process.on('exit', () => streams.flush());
  return streams;
}

/** @param {any[]} message */
function receiveStdio(message) {
  if (madeStdio || message[0] === 'data') stdio().receive(message);
}

/** @param {string} operation */
function refuse(operation) {
  const message = `${operation} is not supported in workers`;
  throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', message);
}

/** @param {string} name */
function unsupported(name) {
  return Object.assign(() => refuse(`process.${name}()`), { disabled: true });
}

/** @param {NodeJS.Process} process */
function adapt(process) {
  const { path, argv, shownExecArgv, env, sharedEnv } = inheritance();
  /** @type {(name: string, descriptor: PropertyDescriptor) => unknown} */
  const define = (name, descriptor) =>
    Object.defineProperty(process, name, { configurable: true, enumerable: true, ...descriptor });
  /** @type {(name: string, value: unknown) => unknown} */
  const set = (name, value) => define(name, { value, writable: true });

  set('argv', [process.execPath, path, ...argv]);
  set('execArgv', shownExecArgv);
  set('env', require('../process/env').createEnv(Object.entries(env)));
  if (sharedEnv) require('./shared_env').join(sharedEnv);
  for (const name of MAIN_THREAD_ONLY) set(name, unsupported(name));
  if (env.NODE_CHANNEL_FD) {
    for (const name of ['send', 'disconnect']) set(name, unsupported(name));
    for (const name of ['channel', 'connected'])
      define(name, { get: () => refuse(`process.${name}`), enumerable: false });
  }
  const { umask } = process;
  set('umask', (/** @type {unknown} */ mask) =>
    mask === undefined ? umask() : refuse('Setting process.umask()'),
  );
  define('stdin', { get: () => stdio().readable('stdin') });
  define('stdout', { get: () => stdio().writable('stdout') });
  define('stderr', { get: () => stdio().writable('stderr') });
}

/**
 * Hands an uncaught exception to the parent, which emits it as 'error'.
 * @param {unknown} error
 */
function reportFatal(error) {
  inheritance().control.postMessage(['error', require('./thrown').preserve(error)]);
}

/** @type {(fd: number, isOpening: boolean) => void} */
function warnOfDescriptor(fd, isOpening) {
  const fault = isOpening
    ? 'opened in unmanaged mode twice'
    : 'closed but not opened in unmanaged mode';
  require('../modules/process').emitWarning(`File descriptor ${fd} ${fault}`);
}

module.exports = { adapt, receiveStdio, reportFatal, warnOfDescriptor };
