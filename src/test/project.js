'use strict';
// The project whose tests are run: its folder, its runner, and what its `test` script gives that.

const { findPackageJson, isFolder, readPackage } = require('../node/loader/loader_binding');
const { runWithOptions } = require('../node/loader/start');
const { createRequire } = require('../node/modules/module');
const { dirname, join, resolve, sep } = require('../node/modules/path');
const process = require('../node/modules/process');
const { wordsIn } = require('./adapters/common/node_options');
const { NODE_TEST, configuredIn, requireInstalled, runnerNamed, startedBy } = require('./runners');
const { commandsOf } = require('./scripts');

/** @param {string} folder */
const manifestOver = (folder) => findPackageJson(join(folder, 'package.json'));

/** @param {string} word one of NODE_OPTIONS */
const quoted = (word) => (/[ "]/.test(word) ? JSON.stringify(word) : word);

/**
 * The package.json of the working directory, unless the first path lies outside its project.
 * @param {string[]} paths
 */
function findManifest([path]) {
  const own = manifestOver(process.cwd());
  const first = resolve(path ?? '.');
  if (own && `${first}${sep}`.startsWith(join(dirname(own), sep))) return own;
  return manifestOver(isFolder(first) ? first : dirname(first));
}

/**
 * Moves to the project's folder, and sets the variables that its script sets.
 * @param {import('./harness_binding').Request} request
 */
function openProject(request) {
  const path = findManifest(request.paths);
  const folder = path ? dirname(path) : process.cwd();
  const manifest = /** @type {any} */ (path ? readPackage(path) : {});

  const named = request.runner === undefined ? undefined : runnerNamed(request.runner);
  const start = commandsOf(manifest.scripts ?? {}, 'test')
    .map(({ variables, words }) => ({ variables, ...startedBy(words) }))
    .find(({ runner }) => runner && runner === (named ?? runner));
  const known = named ?? start?.runner ?? configuredIn(folder, manifest);
  const runner = known ?? NODE_TEST;
  requireInstalled(runner, folder);
  process.chdir(folder);
  const nodeWords = [...wordsIn(start?.variables.NODE_OPTIONS ?? ''), ...(start?.nodeWords ?? [])];
  Object.assign(process.env, start?.variables);
  if (nodeWords.length > 0) process.env.NODE_OPTIONS = nodeWords.map(quoted).join(' ');

  /** @type {import('./adapter').Project} */
  const project = {
    folder,
    manifest,
    words: start?.words ?? [],
    require: createRequire(join(folder, 'package.json')),
    runMain: (file) => runWithOptions(file, undefined, undefined),
  };
  return { name: runner.name, adapter: runner.load(), project, nodeWords, isGuess: !known };
}

module.exports = { openProject };
