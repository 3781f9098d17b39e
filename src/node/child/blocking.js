'use strict';
// spawnSync(), execFileSync() and execSync().

const { write } = require('../../agent/agent_binding');
const { isUint8Array } = require('../../agent/brands');
const { bytesOf } = require('../../web/encoding/bytes');
const { codedError, invalidArgType } = require('../../agent/errors');
const { Buffer } = require('../modules/buffer');
const { parseSignal, signalName } = require('../process/signals');
const {
  buildCommand,
  findChannel,
  listStdio,
  outputLimit,
  spawnError,
  splitArguments,
  validateText,
  withShell,
} = require('./command');
const binding = require('./spawn_binding');

/** @param {import('./command').Options} options */
function inputBytes({ input, encoding }) {
  if (ArrayBuffer.isView(input)) return bytesOf(input);
  if (input && typeof input !== 'string') {
    throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
  }
  return Buffer.from(input || '', Buffer.isEncoding(encoding) ? encoding : 'utf8');
}

/**
 * @param {ArrayBuffer | null} bytes
 * @param {any} encoding
 */
function decode(bytes, encoding) {
  const buffer = bytes && Buffer.from(bytes);
  return buffer && encoding && encoding !== 'buffer' ? buffer.toString(encoding) : buffer;
}

/**
 * @param {string} file
 * @param {unknown} [givenArgs]
 * @param {unknown} [givenOptions]
 */
function spawnSync(file, givenArgs, givenOptions) {
  const [args, options] = splitArguments(givenArgs, givenOptions);
  const [first, ...others] = listStdio(options.stdio);
  if (isUint8Array(first)) {
    options.stdio = ['pipe', ...others];
    options.input ||= first;
  }
  const command = buildCommand(file, args, options);
  if (findChannel(options.stdio) >= 0) {
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  }
  if (options.input) command.descriptors[0] = binding.PIPE;
  const limit = outputLimit(options) || Infinity;
  const signal = parseSignal(options.killSignal ?? 'SIGTERM');
  const run = binding.spawnSync(command, inputBytes(options), options.timeout ?? 0, limit, signal);
  const output = run.pid ? run.output.map((bytes) => decode(bytes, options.encoding)) : null;
  return {
    ...(run.errno < 0 && { error: spawnError(run.errno, 'spawnSync', command) }),
    status: run.pid && !run.signal ? run.code : null,
    signal: signalName(run.signal),
    output,
    pid: run.pid,
    stdout: output?.[1],
    stderr: output?.[2],
  };
}

/**
 * @param {string} file
 * @param {unknown} [givenArgs]
 * @param {unknown} [givenOptions]
 */
function execFileSync(file, givenArgs, givenOptions) {
  const [args, options] = splitArguments(givenArgs, givenOptions ?? undefined);
  const result = spawnSync(file, args, options);
  const { error, status, stdout, stderr } = result;
  if (!options.stdio && stderr?.length) write(2, stderr);
  if (!error && status === 0) return stdout;
  const message = `Command failed: ${[options.argv0 || file, ...args].join(' ')}${stderr?.length ? `\n${stderr}` : ''}`;
  throw Object.assign(error ?? new Error(message), result);
}

/**
 * @param {string} command
 * @param {import('./command').Options} [options]
 */
function execSync(command, options) {
  validateText(command, 'command');
  return execFileSync(command, [], withShell(options));
}

module.exports = { execFileSync, execSync, spawnSync };
