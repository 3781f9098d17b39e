'use strict';

const { registerAssertion } = require('../test/context');
const { MockTracker } = require('../test/mock');
const { readDeclaration } = require('../test/options');
const { currentTest } = require('../test/roots');
const { currentStep } = require('../test/step');

/** @import { Body, Limits, Marks } from '../test/options' */

/** @param {boolean} isSuite */
function declarer(isSuite) {
  /** @param {Marks} marks */
  function marked(marks) {
    return (/** @type {unknown[]} */ ...given) => {
      const parent = currentTest();
      return parent.root.add(parent, readDeclaration(given, marks), isSuite);
    };
  }
  const variants = ['expectFailure', 'only', 'skip', 'todo'].map((mark) => [
    mark,
    marked({ [mark]: true }),
  ]);
  return Object.assign(marked({}), Object.fromEntries(variants));
}

/**
 * @param {import('../test/runner').HookName} name
 * @returns {(hook: Body, limits?: Limits) => void}
 */
function hookAdder(name) {
  return (hook, limits) => currentTest().addHook(name, hook, limits);
}

const test = declarer(false);
const suite = declarer(true);

module.exports = Object.assign(test, {
  after: hookAdder('after'),
  afterEach: hookAdder('afterEach'),
  assert: { register: registerAssertion },
  before: hookAdder('before'),
  beforeEach: hookAdder('beforeEach'),
  describe: suite,
  getTestContext: () => currentStep()?.test.context,
  it: test,
  mock: new MockTracker(),
  run: (/** @type {unknown} */ options) => require('../test/run').run(options),
  snapshot: require('../test/snapshot').settings,
  suite,
  test,
});
