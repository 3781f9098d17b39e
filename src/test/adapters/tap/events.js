'use strict';
// From tap's tree of tests to gyre's.

const { inspect } = require('../../../agent/inspect/inspect');
const { basename } = require('../../../node/modules/path');
const { describedFailure } = require('../common/failure');
const { declaresTests } = require('../common/files');

/** @import { DeclaredTest, RunningTest, Tests } from '../../adapter' */

/**
 * @typedef {object} Watched
 * @property {string[]} path
 * @property {RunningTest} [running]
 * @property {number} failedChildren
 * @property {Set<string>} childNames
 * @property {{ extra: any, declared: DeclaredTest }[]} waiting its subtests that have not begun
 */

/** @param {any} point a line of TAP that says "not ok" */
function failureOf({ name, tapError, diag }) {
  const { diff, found, wanted, stack = '' } = diag ?? {};
  const values = found !== wanted && `expected: ${inspect(wanted)}\nactual:   ${inspect(found)}`;
  const message = [name || tapError, diff?.trimEnd() || values].filter(Boolean).join('\n');
  return describedFailure(message, `${stack}`.trim().replace(/^/gm, '    at '));
}

/**
 * tap counts a subtest as one of its parent's assertions, and gyre does not.
 * @param {any} test one that has ended
 * @param {Watched} watched
 */
function ownFailureOf(test, { childNames, failedChildren }) {
  if (test.passing()) return undefined;
  const points = test.results?.failures ?? [];
  const own = points.filter((/** @type {any} */ point) => !childNames.has(point.name?.trim()));
  if (failedChildren > 0 && points.length <= failedChildren) return undefined;
  return failureOf(own[0] ?? points[0] ?? { name: 'tap marked it as failed' });
}

/** @param {any} extra a subtest's options */
const nameIn = (extra) => extra.name || '(unnamed test)';

/**
 * The first waiting subtest of that name, but for those that tap has filtered out, as by `only`.
 * @param {Watched} parent
 * @param {string} name
 */
function takeNext({ waiting }, name) {
  const index = waiting.findIndex(({ extra }) => nameIn(extra) === name && !extra.skip);
  return index < 0 ? undefined : waiting.splice(index, 1)[0].declared;
}

/**
 * @param {RunningTest} running
 * @param {unknown} failure
 */
function end(running, failure) {
  if (failure) running.fail(failure);
  else running.pass();
}

/**
 * @param {any} root
 * @param {any} Test the class that has `sub`, which makes every subtest
 * @param {string} file
 * @param {Tests} tests
 */
function watchTests(root, Test, file, tests) {
  /** By their parsers, since tap hands out several proxies of one test. */
  const all = /** @type {WeakMap<object, Watched>} */ (new WeakMap());

  /**
   * @param {any} test
   * @param {string[]} path
   * @param {RunningTest} [running]
   */
  function watch(test, path, running) {
    /** @type {Watched} */
    const watched = { path, running, failedChildren: 0, childNames: new Set(), waiting: [] };
    all.set(test.parser, watched);
    test.on('subtestStart', (/** @type {any} */ child) => {
      if (child.silent) return; // tap's own, for a hook
      const childPath = [...path, child.name];
      watched.childNames.add(child.name.trim());
      watch(
        child,
        childPath,
        (takeNext(watched, child.name) ?? tests.declare(childPath, running)).begin(),
      );
    });
    test.on('subtestEnd', (/** @type {any} */ child) => {
      const ended = all.get(child.parser);
      if (!ended?.running) return;
      all.delete(child.parser);
      if (!child.passing()) watched.failedChildren++;
      end(ended.running, ownFailureOf(child, ended));
    });
    return watched;
  }

  const { sub } = Test.prototype;
  Test.prototype.sub = function (/** @type {any} */ Class, extra = Object(), caller = sub) {
    const parent = all.get(this.parser);
    if (parent && !extra.silent) {
      const declared = tests.declare([...parent.path, nameIn(extra)], parent.running);
      if (!declared.isWanted) extra.skip = true;
      else if (extra.skip || extra.todo) declared.skip();
      else parent.waiting.push({ extra, declared });
    }
    return sub.call(this, Class, extra, caller);
  };

  // A file that only makes assertions is one test, and has the file's name.
  const whole = tests.declare([basename(file)]);
  const begin = () => (whole.isWanted ? whole.begin() : undefined);
  const watched = watch(root, [], declaresTests(file) ? undefined : begin());
  root.once('complete', (/** @type {any} */ { count, skip, todo }) => {
    const failure = ownFailureOf(root, watched);
    const hasOnlyAssertions = watched.childNames.size === 0 && count > skip + todo;
    const running = watched.running ?? (hasOnlyAssertions ? begin() : undefined);
    if (running) end(running, failure);
    else if (failure) tests.failFile(failure);
  });
}

module.exports = { watchTests };
