'use strict';
// A file's report as Node's events: for the reporters of this process, or for run() in its parent.

const { now } = require('../../agent/agent_binding');
const { inspect } = require('../../agent/inspect/inspect');
const { resultOf } = require('./reporter');
const { timeSince } = require('./totals');

/** @import { Test } from './runner' */
/** @import { Totals, TestEvent } from './totals' */

/**
 * Where the program has declared a test.
 * @param {Test} test
 */
function placeOf({ declared, file: entry }) {
  if (declared.standsForFile) return { line: 1, column: 1, file: entry };
  /** @type {{scriptName: string, lineNumber: number, columnNumber: number}[]} */
  const sites = /** @type {any} */ (require('../modules/util')).getCallSites(20);
  const site = sites.find(({ scriptName }) => scriptName && !scriptName.startsWith('gyre:'));
  if (!site) return {};
  const { scriptName: name, lineNumber: line, columnNumber: column } = site;
  const file = name.startsWith('file:')
    ? require('../url/file_url_text').splitUrl(name).path
    : name;
  return { line, column, file };
}

class EventReport {
  #send;
  /** @type {Map<Test, {place: object, startedAt: number, duration: number, isBegun?: boolean}>} */
  #facts = new Map();
  /** @type {Map<Test | undefined, number>} How many of its children have been reported. */
  #counts = new Map();

  /**
   * @param {(event: TestEvent) => void} send
   * @param {(totals: Totals) => unknown} close
   * @param {boolean} needsLoop
   */
  constructor(send, close, needsLoop) {
    this.#send = send;
    this.close = close;
    this.needsLoop = needsLoop;
  }

  /** @param {Test} test */
  #factsOf(test) {
    const facts = this.#facts.get(test) ?? {
      place: placeOf(test),
      startedAt: now(),
      duration: 0,
    };
    this.#facts.set(test, facts);
    return facts;
  }

  /** @type {(type: string, test: Test, data?: object) => void} */
  #emit(type, test, data) {
    const { place } = this.#factsOf(test);
    const isOfTest = type !== 'plan' && type !== 'diagnostic';
    const identity = isOfTest && { testId: test.id, parentId: test.parent?.id, tags: test.tags };
    this.#send({
      type: `test:${type}`,
      data: { nesting: Math.max(test.path.length - 1, 0), ...data, ...identity, ...place },
    });
  }

  /** @type {(test: Test, result: ReturnType<typeof resultOf>, more?: object) => object} */
  #describe(test, result, more) {
    const details = { duration_ms: this.#factsOf(test).duration, ...result.details, ...more };
    return {
      name: test.name,
      testNumber: (this.#counts.get(test.parent) ?? 0) + 1,
      ...result,
      details,
    };
  }

  /** @type {NonNullable<import('./reporter').Report['note']>} */
  note(step, test) {
    const facts = this.#factsOf(test);
    if (step === 'dequeue') facts.startedAt = now();
    if (step !== 'complete')
      return this.#emit(step, test, { name: test.name, type: test.isSuite ? 'suite' : 'test' });
    facts.duration = timeSince(facts.startedAt);
    const result = resultOf(test);
    this.#emit(step, test, this.#describe(test, result, { passed: !result.details.error }));
  }

  /** @type {import('./reporter').Report['log']} */
  log(test, message, data) {
    this.#emit('log', test, { name: test.name, message, data });
  }

  /** @param {Test} test */
  begin(test) {
    this.#factsOf(test).isBegun = true;
    this.#emit('start', test, { name: test.name });
  }

  /** @type {import('./reporter').Report['end']} */
  end(test, result) {
    if (!this.#factsOf(test).isBegun) this.begin(test);
    const count = this.#counts.get(test);
    if (count) this.#emit('plan', test, { nesting: result.nesting + 1, count });
    this.#emit(result.details.error ? 'fail' : 'pass', test, this.#describe(test, result));
    this.#counts.set(test.parent, (this.#counts.get(test.parent) ?? 0) + 1);
    for (const message of test.notes) this.#emit('diagnostic', test, { message, level: 'info' });
  }

  /** @type {import('./reporter').Report['finish']} */
  finish({ failure, notes }, totals) {
    /** @type {(message: string, level: string) => void} */
    const tell = (message, level) =>
      this.#send({ type: 'test:diagnostic', data: { nesting: 0, message, level } });
    if (failure) tell(inspect(failure.error), 'error');
    for (const note of notes) tell(note, 'info');
    return this.close(totals);
  }
}

function toParent() {
  const { sendToParent } = require('./file_run');
  const file = require('../modules/process').argv[1];
  return new EventReport(
    sendToParent,
    (totals) => sendToParent(totals.summary(timeSince(0), file)),
    false,
  );
}

/**
 * @param {import('./tests_stream').TestsStream} events
 * @param {Promise<unknown>} [written] settles when all of them have been written
 */
function toStream(events, written) {
  const startedAt = now();
  /** @param {Totals} totals */
  const close = (totals) => {
    events.finish(totals.lastEvents(timeSince(startedAt)));
    return written;
  };
  return new EventReport((event) => events.add(event), close, true);
}

function toReporters() {
  const events = new (require('./tests_stream').TestsStream)();
  return toStream(events, require('./reporters/attach').attachReporters(events));
}

module.exports = { toParent, toReporters, toStream };
