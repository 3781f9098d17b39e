'use strict';
// The main script of each process of `gyre test`: it finds the files, or runs one of them.

const { setSupport } = require('../engine/source_maps/source_map_binding');
const { isFile, isFolder } = require('../node/loader/loader_binding');
const { relative, resolve, sep } = require('../node/modules/path');
const process = require('../node/modules/process');
const { getpid } = require('../node/process/process_binding');
const { applyNodeOptions } = require('./adapters/common/node_options');
const { describeFailure } = require('./failure_text');
const harness = require('./harness_binding');
const { openProject } = require('./project');
const { requireSignOfNodeTest } = require('./runners');
const { reportingTo } = require('./tests');

/** Paths are shown, and given on the command line, as seen from here. */
const startFolder = process.cwd();

/**
 * A folder stands for the runner's test files within it, and a file for itself.
 * @param {string[]} paths
 * @param {() => Promise<string[]>} listFiles
 */
async function findFiles(paths, listFiles) {
  const missing = paths.find((path) => !isFile(path) && !isFolder(path));
  if (missing) throw new Error(`there is no file or folder ${relative(startFolder, missing)}`);
  const folders = paths.filter(isFolder).map((folder) => (folder === sep ? sep : folder + sep));
  if (paths.length === 0) return listFiles();
  const listed = folders.length > 0 ? await listFiles() : [];
  const isInFolders = (/** @type {string} */ file) => folders.some((it) => file.startsWith(it));
  return [...paths.filter(isFile), ...listed.filter(isInFolders)];
}

/** @param {import('./harness_binding').Request} request */
async function reportFiles(request) {
  if (request.name !== undefined) RegExp(request.name);
  const paths = request.paths.map((path) => resolve(path));
  const { name, adapter, project, isGuess } = openProject(request);
  harness.nameRunner(name);
  const files = await findFiles(paths, async () =>
    (await adapter.listFiles(project)).map((file) => resolve(project.folder, file)),
  );
  if (isGuess) requireSignOfNodeTest(project.manifest.scripts?.test, files);
  for (const file of [...new Set(files)].sort()) harness.addFile(relative(startFolder, file));
  harness.stop('');
}

/** A test that ends the process must not look like one that has passed. */
function guardExit() {
  const { exit } = process;
  process.exit = function (/** @type {unknown} */ code) {
    if (process._exiting || harness.runnerMayExit()) return exit.call(this, code);
    const error = new Error(`process.exit(${code ?? ''}) was called`);
    return harness.stop(describeFailure(error, startFolder));
  };
}

/** A run that is forked keeps the id that it has read, and must not signal another run with it. */
function redirectOwnSignals() {
  const { pid, _kill } = process;
  process._kill = (/** @type {number} */ target, /** @type {number} */ signal) =>
    _kill(target === pid ? getpid() : target, signal);
}

/**
 * @param {import('./harness_binding').Request} request
 * @param {string} file
 */
async function runFile(request, file) {
  const { adapter, project, nodeWords } = openProject(request);
  for (const name of adapter.packages) harness.addPackage(/[/-]$/.test(name) ? name : `${name}/`);
  guardExit();
  redirectOwnSignals();
  setSupport(true, false);
  process.argv = [process.execPath, file];
  await applyNodeOptions(nodeWords);
  await adapter.runFile(file, project, reportingTo(request.name, startFolder));
}

function start() {
  Reflect.deleteProperty(globalThis, 'startGyreTest');
  const request = harness.readRequest();
  if (request.file === undefined) {
    reportFiles(request).catch((error) => harness.stop(describeRefusal(error)));
  } else {
    const fail = (/** @type {unknown} */ error) =>
      harness.stop(describeFailure(error, startFolder));
    runFile(request, resolve(request.file)).catch(fail);
  }
}

/** @param {any} error one that keeps the files from being found */
function describeRefusal(error) {
  return describeFailure(error, startFolder).replace(/^(Syntax)?Error: /, '');
}

module.exports = { start };
