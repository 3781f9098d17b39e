'use strict';
// From the arguments of spawn() and its relatives to a command for the system.

const { isUint8Array } = require('../../agent/brands');
const { codedError, invalidArgType, invalidArgValue, missingApi } = require('../../agent/errors');
const {
  validateInt32,
  validateInteger,
  validateNumber,
  validateObject,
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
 * @param {any} path
 * @param {string} name
 */
function parsePath(path, name) {
  const { fileURLToPath, isURL } = require('../url/file_url');
  if (isUint8Array(path)) path = String(path);
  return validateText(isURL(path) ? fileURLToPath(path) : path, name);
}

/**
 * Options are never inherited: whoever can add to Object.prototype could else run any command.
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
  return { ...options, shell: ownOptions(options).shell || true };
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
  validateObject(options ?? {}, 'options');
  return [args ?? [], ownOptions(options)];
}

/** @param {Record<string, unknown>} variables inherited ones count too */
function listEnvironment(variables) {
  const pairs = [];
  for (const name in variables) {
    const value = variables[name];
    if (value !== undefined) pairs.push(validateText(`${name}=${value}`, `options.env['${name}']`));
  }
  return pairs;
}

/**
 * One entry for each descriptor, and at least three.
 * @param {unknown} stdio
 * @returns {any[]}
 */
function listStdio(stdio) {
  stdio ??= 'pipe';
  if (typeof stdio === 'string') return Array(3).fill(stdio);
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
  const own = entry.fd ?? entry._handle?.fd;
  if (typeof own === 'number' && own >= 0) return own;
  if (own === codes.ENOTSUP) {
    throw missingApi("In virtual time, a connection within the program as a child's stdio");
  }
  throw invalidArgValue('stdio', entry);
}

/** @param {Options} options */
function validateLimits({ timeout, killSignal, uid, gid }) {
  validateInteger(timeout ?? 0, 'timeout', 0);
  validateInt32(uid ?? 0, 'options.uid');
  validateInt32(gid ?? 0, 'options.gid');
  if (killSignal) parseSignal(killSignal);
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
  validateLimits(options);
  let words = args.map((word, i) => validateText(`${word}`, `args[${i}]`));
  if (options.shell) {
    words = ['-c', [file, ...words].join(' ')];
    file = options.shell === true ? '/bin/sh' : validateText(options.shell, 'options.shell');
  }
  return {
    file,
    args: [validateText(options.argv0 ?? file, 'options.argv0'), ...words],
    environment: listEnvironment(options.env ?? process.env),
    descriptors: listStdio(options.stdio).map(toDescriptor),
    cwd: options.cwd ? parsePath(options.cwd, 'options.cwd') : undefined,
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
  withShell,
};
