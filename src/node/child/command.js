'use strict';
// From the arguments of spawn() and its relatives to a command for the system.

const { isUint8Array } = require('../../agent/brands');
const { codedError, invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const {
  validateBoolean,
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
  validateOneOf,
  validateString,
} = require('../../agent/validate');
const process = require('../modules/process');
const { parseSignal } = require('../process/signals');
const { codes, errnoException } = require('../system_error');
const { IGNORE, PIPE } = require('./spawn_binding');

/**
 * @typedef {import('./spawn_binding').Command} Command
 * @typedef {import('../net/arguments').Options} Options
 */

const DEFAULT_MAX_BUFFER = 1024 * 1024;

/** @type {unknown[]} What can stand for all three descriptors. */
const WHOLE_STDIO = ['ignore', 'inherit', 'overlapped', 'pipe'];

/** @param {Options} options */
function outputLimit({ maxBuffer = DEFAULT_MAX_BUFFER }) {
  validateNumber(maxBuffer ?? 0, 'options.maxBuffer', 0);
  return maxBuffer ?? Infinity;
}

/**
 * @param {string} text
 * @param {string} name
 */
function validateText(text, name) {
  validateString(text, name);
  if (text.includes('\0')) throw invalidArgValue(name, text, 'must be a string without null bytes');
  return text;
}

/**
 * @param {unknown} path
 * @param {string} name
 */
function parsePath(path, name) {
  return require('../fs/arguments').toTextPath(path, name);
}

/**
 * Options are never inherited: whoever can add to Object.prototype could otherwise run any command.
 * @param {(Options | undefined)[]} sources
 * @returns {Options}
 */
function ownOptions(...sources) {
  return Object.assign(Object.create(null), ...sources);
}

/**
 * For a command line, which always needs a shell.
 * @param {Options | undefined} options
 */
function withShell(options) {
  const { shell } = ownOptions(options);
  return { ...options, shell: (typeof shell === 'string' && shell) || true };
}

/**
 * `(args, options)`, where either may be left out.
 * @param {any} args
 * @param {any} options
 * @returns {[any[], Options]}
 */
function splitArguments(args, options) {
  if (args !== undefined && typeof args !== 'object') throw invalidArgType('args', 'object', args);
  if (args && !Array.isArray(args)) [args, options] = [[], args];
  if (options !== undefined) validateObject(options, 'options');
  return [args ?? [], ownOptions(options)];
}

/** @param {Record<string, unknown>} variables inherited ones count too */
function listEnvironment(variables) {
  const pairs = [];
  for (const name in variables) {
    const value = variables[name];
    if (value === undefined) continue;
    const label = `options.env['${name}']`;
    pairs.push(`${validateText(name, label)}=${validateText(`${value}`, label)}`);
  }
  return pairs;
}

/**
 * One entry for each descriptor, and at least three.
 * @param {unknown} stdio
 * @returns {any[]}
 */
function listStdio(stdio) {
  stdio ||= 'pipe';
  if (WHOLE_STDIO.includes(stdio)) return Array(3).fill(stdio);
  if (!Array.isArray(stdio)) throw invalidArgValue('stdio', stdio);
  const length = Math.max(stdio.length, 3);
  return Array.from({ length }, (_, fd) => stdio[fd] ?? (fd < 3 ? 'pipe' : 'ignore'));
}

/**
 * @param {any} entry
 * @param {number} fd
 */
function toDescriptor(entry, fd) {
  if (entry === 'ignore') return IGNORE;
  if (entry === 'inherit') return fd;
  if (entry === 'pipe' || entry === 'overlapped' || entry === 'ipc') return PIPE;
  if (typeof entry === 'number') return entry < 0 ? PIPE : entry;
  if (typeof entry === 'string' || isUint8Array(entry)) {
    const input = require('../../agent/inspect/inspect').inspect(entry);
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${input}`;
    throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
  }
  const own = entry.fd ?? entry._handle?.fd;
  if (typeof own === 'number' && own >= 0) return own;
  if (own === codes.ENOTSUP) {
    throw missingApi("In virtual time, a connection within the program as a child's stdio");
  }
  throw invalidArgValue('stdio', entry);
}

/** @param {Options} options */
function validateOptions(options) {
  const { timeout, uid, gid, shell, serialization } = options;
  const killSignal = options.killSignal ?? 'SIGTERM';
  validateInteger(timeout ?? 0, 'timeout', 0);
  validateInt32(uid ?? 0, 'options.uid');
  validateInt32(gid ?? 0, 'options.gid');
  for (const name of ['detached', 'windowsHide', 'windowsVerbatimArguments']) {
    validateBoolean(options[name] ?? false, `options.${name}`);
  }
  if (!['boolean', 'string'].includes(typeof (shell ?? false))) {
    throw invalidArgType('options.shell', ['boolean', 'string'], shell);
  }
  if (!['number', 'string'].includes(typeof killSignal)) {
    throw invalidArgType('options.killSignal', ['string', 'number'], killSignal);
  }
  parseSignal(killSignal);
  validateOneOf(serialization, 'options.serialization', [undefined, 'json', 'advanced']);
}

function warnOfShellArguments() {
  const warning =
    'Passing args to a child process with shell option true can lead to security ' +
    'vulnerabilities, as the arguments are not escaped, only concatenated.';
  require('../util/warn_once').warnOnce(warning, 'DEP0190');
}

/**
 * No shell sees the arguments, unless `options.shell` asks for one.
 * @param {string} file
 * @param {any[]} args
 * @param {Options} options
 * @returns {Command}
 */
function buildCommand(file, args, options) {
  if (validateText(file, 'file') === '') throw invalidArgValue('file', file, 'cannot be empty');
  validateOptions(options);
  let words = args.map((word, i) => validateText(`${word}`, `args[${i}]`));
  if (options.shell) {
    if (words.length > 0) warnOfShellArguments();
    words = ['-c', [file, ...words].join(' ')];
    file = options.shell === true ? '/bin/sh' : validateText(options.shell, 'options.shell');
  }
  return {
    file,
    args: [validateText(options.argv0 ?? file, 'options.argv0'), ...words],
    environment: listEnvironment(options.env ?? process.env),
    descriptors: listStdio(options.stdio).map(toDescriptor),
    cwd: (options.cwd ?? '') === '' ? undefined : parsePath(options.cwd, 'options.cwd'),
    detached: Boolean(options.detached),
    uid: options.uid ?? undefined,
    gid: options.gid ?? undefined,
  };
}

/**
 * The descriptor of the message channel, or -1.
 * @param {unknown} stdio
 */
function findChannel(stdio) {
  const entries = listStdio(stdio);
  if (entries.indexOf('ipc') === entries.lastIndexOf('ipc')) return entries.indexOf('ipc');
  throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
}

/**
 * @param {number} errno
 * @param {string} syscall
 * @param {Command} command
 */
function spawnError(errno, syscall, { file, args }) {
  const error = errnoException(errno, `${syscall} ${file}`);
  return Object.assign(error, { path: file, spawnargs: args.slice(1) });
}

module.exports = {
  buildCommand,
  findChannel,
  listStdio,
  outputLimit,
  ownOptions,
  parsePath,
  spawnError,
  splitArguments,
  validateText,
  withShell,
};
