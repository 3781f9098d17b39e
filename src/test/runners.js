'use strict';
// The test runners, and how a project shows which one it uses.

const { isFolder, nodeModulesPaths } = require('../node/loader/loader_binding');
const { basename, join } = require('../node/modules/path');

/** @type {any} */
const fs = require('../node/modules/fs');

/**
 * @typedef {object} Runner
 * @property {string} name also that of its package, and of its field in package.json
 * @property {RegExp} command the program that starts it
 * @property {RegExp} [config] the name of its config file
 * @property {() => import('./adapter').Adapter} load
 */

/** @type {Runner} */
const NODE_TEST = {
  name: 'node:test',
  command: /^borp$/,
  load: () => require('./adapters/node_test'),
};

/** Where a project has several, the first counts. @type {Runner[]} */
const RUNNERS = [
  NODE_TEST,
  {
    name: 'vitest',
    command: /^vitest$/,
    config: /^vitest\.(config|workspace)\./,
    load: () => require('./adapters/vitest'),
  },
  {
    name: 'jest',
    command: /^jest$/,
    config: /^jest\.config\./,
    load: () => require('./adapters/jest'),
  },
  {
    name: 'mocha',
    command: /^_?mocha$/,
    config: /^\.mocharc\./,
    load: () => require('./adapters/mocha'),
  },
  {
    name: 'ava',
    command: /^ava$/,
    config: /^ava\.config\./,
    load: () => require('./adapters/ava'),
  },
  { name: 'tap', command: /^tap$/, config: /^\.taprc$/, load: () => require('./adapters/tap') },
  { name: 'tape', command: /^tape$/, load: () => require('./adapters/tape') },
];

/** What a script may put before a runner. */
const LAUNCHER = /^(c8|nyc|istanbul|npx|pnpm|yarn|npm|node|tsx|ts-node|dotenv|env-cmd|xvfb-run)$/;

/** @param {string} word */
const programOf = (word) => basename(word).replace(/\.[cm]?js$/, '');

/**
 * The runner that a command starts, the words that it gets, and those of the Node that runs it.
 * @param {string[]} words
 * @returns {{ runner: Runner, words: string[], nodeWords: string[] } | undefined}
 */
function startedBy(words) {
  for (const [index, word] of words.entries()) {
    const program = programOf(word);
    const rest = words.slice(index + 1);
    const isNode = /^(node|tsx|gyre)$/.test(program) && rest.includes('--test');
    const runner = isNode ? NODE_TEST : RUNNERS.find(({ command }) => command.test(program));
    const node = words.slice(0, index).lastIndexOf('node');
    const nodeWords = node < 0 ? [] : words.slice(node + 1, index);
    if (runner) return { runner, words: rest, nodeWords };
    if (index === 0 && !LAUNCHER.test(program)) break;
  }
  return undefined;
}

/**
 * @param {string} folder
 * @param {any} manifest
 */
function configuredIn(folder, manifest) {
  const files = /** @type {string[]} */ (fs.readdirSync(folder));
  const packages = { ...manifest.dependencies, ...manifest.devDependencies };
  return (
    RUNNERS.find(({ name, config }) => manifest[name] || files.some((it) => config?.test(it))) ??
    RUNNERS.find(({ name }) => packages[name])
  );
}

/** @param {string} name */
function runnerNamed(name) {
  const runner = RUNNERS.find((it) => it.name === name);
  if (runner) return runner;
  const names = RUNNERS.map((it) => it.name).join(', ');
  throw new Error(`--runner takes one of ${names}, not '${name}'`);
}

/**
 * @param {Runner} runner
 * @param {string} folder
 */
function requireInstalled({ name }, folder) {
  const isIn = (/** @type {string} */ packages) => isFolder(join(packages, name));
  if (name === NODE_TEST.name || nodeModulesPaths(folder).some(isIn)) return;
  throw new Error(`the project's test runner, ${name}, is not installed`);
}

/**
 * Where nothing names a runner, a test script may start one that gyre does not know. Only the
 * files can then show that it is node:test.
 * @param {string | undefined} script
 * @param {string[]} files
 */
function requireSignOfNodeTest(script, files) {
  if (!script || files.some((file) => fs.readFileSync(file, 'utf8').includes('node:test'))) return;
  const names = RUNNERS.map(({ name }) => name).join(', ');
  throw new Error(`the test script \`${script}\` starts none of ${names}; see --runner`);
}

module.exports = {
  NODE_TEST,
  configuredIn,
  requireSignOfNodeTest,
  requireInstalled,
  runnerNamed,
  startedBy,
};
