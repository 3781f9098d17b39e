'use strict';
// node:test, as `node --test` or borp starts it.

const { parseArgs } = require('@pkgjs/parseargs');
const process = require('../../node/modules/process');
const { USUAL_PATTERNS, filesMatching } = require('../../node/test/files');
const { watching } = require('../../node/test/watching');
const { addNodeOption } = require('./common/node_options');

/** @import { Project, RunningTest, Tests } from '../adapter' */
/** @import { Test } from '../../node/test/runner' */

const BORP_PATTERNS = ['**/*.test.{js,cjs,mjs,ts,cts,mts}'];

/** Options of the runner's about its files, reports, coverage, processes and limits. */
const RUNNERS_OWN = new RegExp(
  '^(-[CMnTw]|--(test|test-(reporter|coverage|concurrency|isolation|timeout|force-exit|shard).*|' +
    'experimental-test-(coverage|isolation)|pattern|ignore|tsconfig|watch|reporter|' +
    '(check-)?coverage.*|concurrency|(no-)?timeout|no-typescript|lines|branches|functions|statements))$',
);

const WITH_VALUE = (
  'require import conditions env-file env-file-if-exists loader experimental-loader tsconfig ' +
  'disable-warning unhandled-rejections test-name-pattern test-skip-pattern test-reporter ' +
  'test-reporter-destination test-concurrency test-isolation test-timeout test-shard ' +
  'test-global-setup experimental-test-tag-filter ' +
  'test-coverage-include test-coverage-exclude reporter concurrency timeout coverage-exclude ' +
  'pattern ignore lines branches functions statements'
).split(' ');

/**
 * @param {string[]} words
 * @returns {{ patterns: string[], given: { rawName: string, name: string, value?: string }[] }}
 */
function readWords(words) {
  const isNode = words.includes('--test');
  /** @type {Record<string, string>} */
  const shorts = isNode
    ? { require: 'r', conditions: 'C' }
    : { reporter: 'r', concurrency: 'c', timeout: 't', pattern: 'p', ignore: 'i' };
  const declared = WITH_VALUE.map((name) => [
    name,
    { type: 'string', ...(shorts[name] && { short: shorts[name] }) },
  ]);
  const { positionals, tokens } = /** @type {any} */ (
    parseArgs({ args: words, options: Object.fromEntries(declared), strict: false, tokens: true })
  );
  const given = tokens.filter((/** @type {any} */ { kind }) => kind === 'option');
  return { patterns: positionals, given };
}

/** @param {Project} project */
function listFiles(project) {
  const { patterns, given } = readWords(project.words);
  const valuesOf = (/** @type {string} */ wanted) =>
    given.filter(({ name }) => name === wanted).map(({ value }) => String(value));
  const usual = project.manifest.devDependencies?.borp ? BORP_PATTERNS : USUAL_PATTERNS;
  const named = [...patterns, ...valuesOf('pattern')];
  const ignored = new Set(valuesOf('ignore').flatMap(filesMatching));
  return (named.length > 0 ? named : usual).flatMap(filesMatching).filter((it) => !ignored.has(it));
}

/** @param {Project} project */
function applyOptions(project) {
  for (const { rawName, name, value } of readWords(project.words).given) {
    const option = name.length > 1 ? `--${name}` : rawName;
    if (RUNNERS_OWN.test(option) || addNodeOption(option, value)) continue;
    // These only turn a part of Node on or off. If gyre lacks that part, using it says so.
    if (/^--(no-)?experimental-/.test(option) && value === undefined) continue;
    throw new Error(`gyre test cannot honour ${rawName}, which the test script gives`);
  }
}

/**
 * @param {Tests} tests
 * @param {boolean} endsAtOnce once its tests have, whatever they have left open
 * @returns {import('../../node/test/watching').Watcher}
 */
function watcherFor(tests, endsAtOnce) {
  /** @type {Map<Test, RunningTest>} */
  const running = new Map();

  /** @type {(test: Test | undefined) => RunningTest | undefined} */
  const runningAround = (test) => test && (running.get(test) ?? runningAround(test.parent));
  /** A test that has not begun fails for what has kept it from that. @type {(test: Test) => any} */
  const failureAround = (test) => (test.parent && failureAround(test.parent)) ?? test.failure;

  const declared = (/** @type {Test} */ test) =>
    tests.declareOnce(test, test.path, runningAround(test.parent));
  const begin = (/** @type {Test} */ test) => running.set(test, declared(test).begin());

  /** @param {Test} test */
  function end(test) {
    const begun = running.get(test);
    const isCounted = test.outcome !== 'skipped' && test.outcome !== 'todo';
    if (test.isSuite) {
      const hasToldOfIt = test.children.some((child) => !running.has(child) && child.failure);
      if (test.failure && isCounted && !hasToldOfIt) tests.failFile(test.failure.error);
    } else if (!isCounted) {
      if (begun) begun.skip();
      else declared(test).skip();
    } else if (!begun) {
      if (declared(test).isWanted) declared(test).begin().fail(failureAround(test).error);
    } else if (test.failure) {
      begun.fail(test.failure.error);
    } else {
      begun.pass();
    }
  }

  /** @type {(test: Test) => boolean} */
  function isWanted(test) {
    if (!test.isSuite) return declared(test).isWanted;
    // Every child is asked, so that they are declared in the same order whichever are left out.
    return test.children.map(isWanted).includes(true) || Boolean(test.failure);
  }

  return { isWanted, begin, end, idle: () => endsAtOnce && process.exit() };
}

/** @type {import('../adapter').Adapter['runFile']} */
function runFile(file, project, tests) {
  applyOptions(project);
  watching.watcher = watcherFor(tests, project.words.includes('--test-force-exit'));
  project.runMain(file);
}

module.exports = { packages: [], listFiles, runFile };
