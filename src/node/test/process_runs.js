'use strict';
// Test files, each in a process of its own, as one stream of events.

const { now } = require('../../agent/agent_binding');
const { runFile, subjectOf } = require('./file_run');
const { Totals, timeSince } = require('./totals');

/** @import { TestEvent } from './totals' */
/** @typedef {Omit<import('./file_run').Launch, 'workerId'>} Launch */

/** These tell of the moment, and do not wait for the files before their own. */
const IMMEDIATE = ['test:enqueue', 'test:dequeue', 'test:complete', 'test:log'];

/**
 * Files that run together are still reported one after another.
 * @param {string[]} files
 * @param {Launch} launch
 * @param {number} concurrency
 * @param {(event: TestEvent) => void} onEvent
 */
async function runFiles(files, launch, concurrency, onEvent) {
  const runs = files.map((name) => ({
    name,
    isOver: false,
    held: /** @type {TestEvent[]} */ ([]),
  }));
  let current = 0;
  function flush() {
    for (; current < runs.length; current++) {
      runs[current].held.splice(0).forEach(onEvent);
      if (!runs[current].isOver) return;
    }
  }
  const waiting = runs.values();
  /** @param {number} workerId */
  async function work(workerId) {
    for (const each of waiting) {
      await runFile(each.name, { ...launch, workerId }, (event) => {
        if (IMMEDIATE.includes(event.type)) return onEvent(event);
        each.held.push(event);
        flush();
      });
      each.isOver = true;
      flush();
    }
  }
  const length = Math.min(concurrency, files.length);
  await Promise.all(Array.from({ length }, (_, index) => work(index + 1)));
}

/**
 * Gives the last events, which are the totals.
 * @param {string[]} files
 * @param {Launch} launch
 * @param {number} concurrency
 * @param {import('./tests_stream').TestsStream} stream
 */
async function runInProcesses(files, launch, concurrency, stream) {
  const [totals, startedAt] = [new Totals(), now()];
  for (const name of files)
    stream.add({ type: 'test:enqueue', data: { ...subjectOf(name, launch.cwd), type: 'test' } });
  await runFiles(files, launch, concurrency, (event) => {
    if (event.type === 'test:pass' || event.type === 'test:fail') {
      totals.add(event.data);
      if (event.data.nesting === 0) event.data.testNumber = totals.topLevel;
    }
    stream.add(event);
  });
  return totals.lastEvents(timeSince(startedAt));
}

module.exports = { runInProcesses };
