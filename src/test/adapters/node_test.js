'use strict';
// node:test, as `node --test` or borp starts it.

const { parseArgs } = require('@pkgjs/parseargs');
const process = require('../../node/modules/process');
const options = require('../../node/process/options');
const { USUAL_PATTERNS, filesMatching } = require('../../node/test/files');
const { watching } = require('../../node/test/watching');

/** @import { Project, RunningTest, Tests } from '../adapter' */
/** @import { Test } from '../../node/test/runner' */

const BORP_PATTERNS = ['**/*.test.{js,cjs,mjs,ts,cts,mts}'];

/** The options that mean something to a test. */
const HONOURED = new RegExp(
  '^(--(require|import|conditions|expose-gc|(no|throw)-deprecation|(no|trace)-warnings|' +
    'unhandled-rejections|test-(only|name-pattern|skip-pattern)))$',
);
/** Those about reports, coverage, processes, limits and TypeScript, for which gyre has its own. */
const NEEDLESS = new RegExp(
  '^(-[CMnTw]|--(test|test-(reporter|coverage|concurrency|isolation|timeout|force-exit|shard).*|' +
    '(no-)?experimental-.*|enable-source-maps|disable-warning|max-old-space-size|trace-.*|loader|' +
    'tsconfig|watch|reporter|(check-)?coverage.*|concurrency|(no-)?timeout|no-typescript|' +
    'lines|branches|functions|statements))$',
);
const WITH_VALUE = (
  'require import conditions env-file env-file-if-exists loader experimental-loader tsconfig ' +
  'disable-warning unhandled-rejections test-name-pattern test-skip-pattern test-reporter ' +
  'test-reporter-destination test-concurrency test-isolation test-timeout test-shard ' +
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
    if (name.startsWith('env-file')) {
      const isThere = filesMatching(String(value)).length > 0;
      if (isThere || name === 'env-file') process.loadEnvFile(value);
    } else if (HONOURED.test(option)) {
      options.add(value === undefined ? option : `${option}=${value}`);
    } else if (!NEEDLESS.test(option) && name !== 'pattern' && name !== 'ignore') {
      throw new Error(`gyre test cannot honour ${rawName}, which the test script gives`);
    }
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

  /** @param {Test} test */
  function begin(test) {
    const begun = tests.begin(test.path, runningAround(test.parent));
    running.set(test, begun);
    return begun;
  }

  /** @param {Test} test */
  function end(test) {
    const begun = running.get(test);
    const isCounted = test.outcome !== 'skipped' && test.outcome !== 'todo';
    if (test.isSuite) {
      const hasToldOfIt = test.children.some((child) => !running.has(child) && child.failure);
      if (test.failure && isCounted && !hasToldOfIt) tests.failFile(test.failure.error);
    } else if (!isCounted) {
      if (begun) begun.skip();
      else tests.skip(test.path);
    } else if (!begun) {
      if (tests.isWanted(test.path)) {
        tests.begin(test.path, runningAround(test.parent)).fail(failureAround(test).error);
      }
    } else if (test.failure) {
      begun.fail(test.failure.error);
    } else {
      begun.pass();
    }
  }

  /** @type {(test: Test) => boolean} */
  const isWanted = (test) =>
    test.isSuite ? !!test.failure || test.children.some(isWanted) : tests.isWanted(test.path);

  return { isWanted, begin, end, idle: () => endsAtOnce && process.exit() };
}

/** @type {import('../adapter').Adapter['runFile']} */
function runFile(file, project, tests) {
  applyOptions(project);
  watching.watcher = watcherFor(tests, project.words.includes('--test-force-exit'));
  project.runMain(file);
}

module.exports = { packages: [], listFiles, runFile };
