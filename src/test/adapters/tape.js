'use strict';
// tape has no config: its files and preloads are the words of the `test` script.

const { readSource } = require('../../node/loader/loader_binding');
const process = require('../../node/modules/process');
const { inspect, parseArgs } = /** @type {any} */ (require('../../node/modules/util'));
const { describedFailure } = require('./common/failure');
const { SCRIPT, filesOf } = require('./common/files');
const { Package } = require('./common/packages');
const { applyNodeOptions } = require('./common/node_options');

/** @import { Project, RunningTest, Tests } from '../adapter' */

const { nextTick } = process; // before a test's fake timers replace it

const USUAL_FILES = [
  'test',
  'tests',
  `{test,tests}${SCRIPT.slice(1)}`,
  `**/*.{test,spec}${SCRIPT.slice(1)}`,
];

/** @param {Project} project */
function commandOf({ words }) {
  const list = { type: 'string', multiple: true, default: [] };
  const options = {
    require: { ...list, short: 'r' },
    import: list,
    ignore: { ...list, short: 'i' },
    'ignore-pattern': list,
  };
  return parseArgs({ args: words, options, strict: false });
}

/** @param {Project} project */
function listFiles(project) {
  const { positionals, values } = commandOf(project);
  const files = filesOf(positionals.length > 0 ? positionals : USUAL_FILES);
  const ignored = [...values.ignore.map(readSource), ...values['ignore-pattern']].join('\n');
  if (!ignored) return files;
  const matcher = Package.need('tape', project.folder).load('dotignore').createMatcher(ignored);
  return files.filter((file) => !matcher.shouldIgnore(file.slice(project.folder.length + 1)));
}

/** @param {any} result a failed assertion */
function failureOf({ name, operator, actual, expected, error }) {
  if (operator === 'error' && actual?.stack) return actual;
  const values = `\nexpected: ${inspect(expected)}\nactual:   ${inspect(actual)}`;
  return describedFailure(actual === expected ? `${name}` : name + values, error?.stack);
}

/**
 * Reports each test that tape runs.
 * @param {any} Test tape's class
 * @param {Tests} tests
 */
function watchTests(Test, tests) {
  /** @type {WeakMap<object, { path: string[], running: RunningTest }>} */
  const parents = new WeakMap();
  /** tape checks a test's plan just after its 'end' event, so the verdict waits for that. */
  const verdicts = /** @type {(() => void)[]} */ ([]);
  const giveVerdicts = () => verdicts.splice(0).forEach((give) => give());

  // After a failure tape exits with 1, which is no further failure of the file's.
  let hasFailed = false;
  let underWay = 0;
  const finishIfFailed = () => hasFailed && underWay === 0 && tests.finish();
  process.once('exit', finishIfFailed);

  const { run } = Test.prototype;
  Test.prototype.run = function () {
    giveVerdicts();
    const parent = parents.get(this);
    const path = [...(parent?.path ?? []), this.name];
    const declared = tests.declare(path, parent?.running);
    if (!declared.isWanted) this._skip = true;
    else if (this._skip) declared.skip();
    if (this._skip) return run.call(this);

    const running = declared.begin();
    underWay++;
    /** @type {unknown} */
    let failure;
    let isOver = false;
    const giveVerdict = () => {
      isOver = true;
      underWay--;
      hasFailed ||= Boolean(failure);
      if (failure) running.fail(failure);
      else if (this._todo) running.skip();
      else running.pass();
    };
    this.on('test', (/** @type {object} */ child) => parents.set(child, { path, running }));
    this.on('result', (/** @type {any} */ result) => {
      if (result.ok !== false || result.todo || result.skip) return;
      if (isOver) tests.failFile(failureOf(result));
      else failure ??= failureOf(result);
      // tape 4 fails an unfinished test as the process exits, and never ends it.
      if (isOver || !process._exiting) return;
      giveVerdict();
      finishIfFailed();
    });
    this.once('end', () => {
      verdicts.push(giveVerdict);
      nextTick(giveVerdicts);
    });
    return run.call(this);
  };
}

/**
 * @param {string} file
 * @param {Project} project
 * @param {Tests} tests
 */
async function runFile(file, project, tests) {
  watchTests(Package.need('tape', project.folder).load('./lib/test'), tests);
  const { values } = commandOf(project);
  const preloads = ['require', 'import'].flatMap((name) =>
    values[name].map((/** @type {string} */ module) => `--${name}=${module}`),
  );
  await applyNodeOptions(preloads);
  project.runMain(file);
}

module.exports = { packages: ['tape'], listFiles, runFile };
