'use strict';
// What ties tests to the process: the root of its own tests, and those that run() makes in it.

const { isMainThread } = require('../../agent/agent_binding');
const process = require('../modules/process');
const { has, valuesOf } = require('../process/options');
const { failureTypes, messageOf } = require('./failure');
const { isFileOfRun, parentWantsEvents } = require('./parent');
const { hasReporters } = require('./reporter');
const { Root } = require('./root');
const { Selection } = require('./selection');
const { currentStep } = require('./step');
const { watching } = require('./watching');

/** @type {Set<Root>} */
const roots = new Set();
/** @type {Root | undefined} */
let main;
let isListening = false;

/**
 * An error fails the test or hook that it comes from; if that is over, the file.
 * @param {any} error
 * @param {string} origin
 */
function onUncaught(error, origin) {
  const step = currentStep();
  const interrupt = step?.interrupt ?? step?.test.step.interrupt;
  if (Object(error) === error && !failureTypes.has(error)) failureTypes.set(error, origin);
  if (interrupt) return interrupt(error);
  const root = step && roots.has(step.test.root) ? step.test.root : mainRoot();
  root.fail(error);
  if (!step?.test.parent) return;
  const what = messageOf(error);
  root.notes.push(`"${step.test.path.join(' > ')}" had ended when it caused an error: ${what}`);
}

function onExit() {
  if (!main) return;
  main.watcher?.end(main);
  main.reporter?.finish(main);
  if (main.outcome === 'fail') process.exitCode = 1;
}

/** @param {import('./root').Settings} settings */
function openRoot(settings) {
  if (!isListening) {
    isListening = true;
    process.on('uncaughtException', onUncaught).on('exit', onExit);
    process.on('beforeExit', () => roots.forEach((root) => root.onLoopEmpty()));
  }
  const root = new Root(settings);
  roots.add(root);
  return root;
}

/** @param {Root} root one that run() has made */
function closeRoot(root) {
  roots.delete(root);
  root.reporter?.finish(root);
}

/** @returns {import('./reporter').Report} */
function chooseReport() {
  if (parentWantsEvents()) return require('./event_report').toParent();
  return hasReporters() ? require('./event_report').toReporters() : require('./plain_report');
}

async function onMainIdle() {
  const root = mainRoot();
  root.watcher?.idle();
  if (!has('--test-force-exit')) return;
  await (root.reporter?.report.needsLoop && root.reporter.finish(root));
  process.exit();
}

function mainRoot() {
  if (main) return main;
  const { watcher } = watching;
  main = openRoot({
    selection: new Selection(valuesOf),
    only: has('--test-only'),
    limits: { timeout: Number(valuesOf('--test-timeout').at(-1)) || undefined },
    report: watcher ? undefined : chooseReport(),
    watcher,
    onIdle: onMainIdle,
  });
  const setup = valuesOf('--test-global-setup').at(-1);
  // Where files have processes of their own, the one that starts them does the setup.
  const isAlone = has('--test') ? !require('./files').isolatesFiles() : !isFileOfRun();
  if (setup && isAlone && isMainThread) main.useGlobalSetup(setup, '.');
  return main;
}

/** The test or suite that a declaration belongs to, if it is made now. */
function currentTest() {
  const test = currentStep()?.test;
  return test && roots.has(test.root) ? test : mainRoot();
}

module.exports = { closeRoot, currentTest, mainRoot, openRoot };
