'use strict';

const { missingFunctions } = require('../../agent/errors');
const process = require('./process');
const { MockTracker } = require('../test/mock');
const { reportError, reportSummary } = require('../test/reporter');
const { Test, interruptRunning, readDeclaration } = require('../test/runner');

/** @import { Body, HookName, Options } from '../test/runner' */

const root = new Test(undefined, '<root>', {}, true);
/** The suite whose body is declaring things. */
let declaring = root;
let hasBegun = false;
let unfinished = 0;

/** @param {unknown} error */
function onUncaught(error) {
  if (interruptRunning(error)) return;
  root.failure ??= { error };
}

/** A test that still waits when the loop is empty can never end. */
function onLoopEmpty() {
  const error = new Error('Promise resolution is still pending but the event loop has resolved');
  // One more turn, for the tests after it.
  if (interruptRunning(error)) require('./timers').setImmediate(() => {});
}

function onExit() {
  if (root.failure) reportError(root.failure.error, 0);
  reportSummary();
  if (root.outcome === 'fail') process.exitCode = 1;
}

/**
 * @param {Test} child
 * @param {Body} body
 */
function enqueue(child, body) {
  if (!hasBegun) {
    hasBegun = true;
    process.on('uncaughtException', onUncaught).on('beforeExit', onLoopEmpty).on('exit', onExit);
  }
  const parent = /** @type {Test} */ (child.parent);
  const done = parent.add(child, body);
  // A suite's children wait for its body, which must not wait for them in turn.
  if (parent !== root) return Promise.resolve();
  unfinished++;
  return done.then(() => (--unfinished === 0 ? root.close() : undefined));
}

/**
 * @param {unknown[]} given
 * @param {Options} marks
 */
function declareTest(given, marks) {
  const { name, options, body } = readDeclaration(given);
  return enqueue(new Test(declaring, name, { ...options, ...marks }, false), body);
}

/**
 * A suite's body runs at once, and its tests later.
 * @param {unknown[]} given
 * @param {Options} marks
 */
function declareSuite(given, marks) {
  const { name, options, body } = readDeclaration(given);
  const outer = declaring;
  const suite = new Test(outer, name, { ...options, ...marks }, true);
  declaring = suite;
  const declared = (async () => suite.options.skip || body.call(suite.context, suite.context))();
  declaring = outer;
  const settled = declared.catch((error) => (suite.failure = { error }));
  return enqueue(suite, () => settled);
}

/** @param {typeof declareTest} declare */
function withMarks(declare) {
  /** @param {Options} marks */
  function marked(marks) {
    return (/** @type {unknown[]} */ ...given) => declare(given, marks);
  }
  // As in Node without --test-only, `only` changes nothing.
  return Object.assign(marked({}), {
    only: marked({}),
    skip: marked({ skip: true }),
    todo: marked({ todo: true }),
  });
}

/** @param {HookName} name */
function hookAdder(name) {
  return (/** @type {Body} */ hook) => void declaring.hooks[name].push(hook);
}

const test = withMarks(declareTest);
const suite = withMarks(declareSuite);

module.exports = Object.assign(test, {
  after: hookAdder('after'),
  afterEach: hookAdder('afterEach'),
  before: hookAdder('before'),
  beforeEach: hookAdder('beforeEach'),
  describe: suite,
  it: test,
  mock: new MockTracker(),
  suite,
  test,
  ...missingFunctions('test', ['run']),
});
