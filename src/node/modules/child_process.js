'use strict';

const { codedError, invalidArgType } = require('../../agent/errors');
const { execFileSync, execSync, spawnSync } = require('../child/blocking');
const { ChildProcess, spawn } = require('../child/child_process');
const { listStdio, parsePath, splitArguments, validateText } = require('../child/command');
const { exec, execFile } = require('../child/exec');
const { forAnotherProgram } = require('../process/options');
const process = require('./process');

/**
 * @param {unknown} modulePath
 * @param {unknown} [givenArgs]
 * @param {unknown} [givenOptions]
 */
function fork(modulePath, givenArgs, givenOptions) {
  if (typeof (givenArgs ?? []) !== 'object') throw invalidArgType('args', 'Array', givenArgs);
  const [args, options] = splitArguments(givenArgs, givenOptions ?? undefined);
  const execPath = validateText(options.execPath || process.execPath, 'options.execPath');
  const given = options.execArgv || process.execArgv;
  const execArgv = Array.from(
    given === process.execArgv ? forAnotherProgram(given) : given,
    (word, i) => validateText(`${word}`, `options.execArgv[${i}]`),
  );
  const words = [...execArgv, parsePath(modulePath, 'modulePath'), ...args];
  const stdio = listStdio(options.stdio ?? (options.silent ? 'pipe' : 'inherit'));
  if (!Array.isArray(options.stdio)) stdio.push('ipc');
  if (!stdio.includes('ipc')) {
    const message =
      "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  return spawn(execPath, words, { ...options, stdio, shell: false });
}

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
