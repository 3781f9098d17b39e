'use strict';
// One test file in a process of its own. Its events come back on a descriptor of their own.

const { now } = require('../../agent/agent_binding');
const { resolve } = require('../modules/path');
const process = require('../modules/process');
const { createDecoder, encode } = require('../v8/messages');
const { preserve, revive } = require('../worker/thrown');
const { testFailure } = require('./failure');
const { variablesForFile } = require('./parent');
const { timeSince } = require('./totals');

/** @import { TestEvent } from './totals' */
/** @typedef {{execArgv: string[], argv: string[], cwd: string, env: object, signal?: AbortSignal, workerId: number}} Launch */

const EVENTS_FD = 3;

/** @param {TestEvent} event */
function sendToParent({ type, data }) {
  const error = data.details?.error;
  const failure = error && {
    cause: preserve(error.cause),
    failureType: error.failureType,
    message: error.message,
  };
  const sent = error ? { ...data, details: { ...data.details, error: failure } } : data;
  /** @type {any} */ (require('../modules/fs')).writeFileSync(
    EVENTS_FD,
    encode({ type, data: sent }),
  );
}

/** @param {any} event as sendToParent() has sent it */
function reviveEvent(event) {
  const { details } = event.data;
  if (details?.error) {
    const { cause, failureType, message } = details.error;
    details.error = testFailure(revive(cause), failureType, message);
  }
  return event;
}

/**
 * Gives why the process has failed, if it has.
 * @param {string} file
 * @param {Launch} launch
 * @param {(event: TestEvent) => void} onEvent
 */
async function runProcess(file, launch, onEvent) {
  const { execArgv, argv, cwd, env, signal, workerId } = launch;
  if (signal?.aborted) return testFailure(signal.reason, 'testAborted');
  /** @type {any} */
  const child = require('../child/child_process').spawn(
    process.execPath,
    [...execArgv, '--', file, ...argv],
    {
      cwd,
      env: { ...env, ...variablesForFile(workerId, true) },
      stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
      signal,
    },
  );
  const decode = createDecoder();
  child.stdio[EVENTS_FD].on('data', (/** @type {Buffer} */ bytes) => {
    for (const event of decode(bytes)) onEvent(reviveEvent(event));
  });
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (/** @type {string} */ message) => {
      onEvent({ type: `test:${name}`, data: { file, message } });
    });
  }
  /** @type {Error | undefined} */
  let failure;
  child.on('error', (/** @type {Error} */ error) => (failure = error));
  await new Promise((done) => child.on('close', done));

  if (failure) return testFailure(failure, signal?.aborted ? 'testAborted' : 'testCodeFailure');
  if (child.exitCode === 0) return undefined;
  const ending = { exitCode: child.exitCode, signal: child.signalCode };
  return Object.assign(testFailure('test failed', 'testCodeFailure'), ending);
}

/**
 * What the events of a file itself say of it.
 * @param {string} name
 * @param {string} cwd
 */
function subjectOf(name, cwd) {
  return { nesting: 0, name, tags: [], line: 1, column: 1, file: resolve(cwd, name) };
}

/**
 * The file counts as a test itself if it has none, or fails though none of its tests has.
 * @param {string} name
 * @param {Launch} launch
 * @param {(event: TestEvent) => void} onEvent
 */
async function runFile(name, launch, onEvent) {
  const subject = subjectOf(name, launch.cwd);
  onEvent({ type: 'test:dequeue', data: { ...subject, type: 'test' } });
  const startedAt = now();
  let [hasTests, hasFailure] = [false, false];
  const error = await runProcess(subject.file, launch, (event) => {
    if (event.type !== 'test:summary') event.data.entryFile = subject.file;
    hasTests ||= event.type === 'test:start';
    hasFailure ||= event.type === 'test:fail' && !event.data.todo;
    onEvent(event);
  });

  const details = { duration_ms: timeSince(startedAt), type: 'test', ...(error && { error }) };
  onEvent({ type: 'test:complete', data: { ...subject, details: { ...details, passed: !error } } });
  if (hasTests && (!error || hasFailure)) return;
  onEvent({ type: 'test:start', data: subject });
  onEvent({ type: error ? 'test:fail' : 'test:pass', data: { ...subject, details } });
}

module.exports = { runFile, sendToParent, subjectOf };
