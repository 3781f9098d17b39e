'use strict';
// A running child: 'spawn' or 'error', then 'exit', and 'close' once its output has ended too.

const { abortError } = require('../../agent/errors');
const {
  validateAbortSignal,
  validateArray,
  validateObject,
  validateString,
} = require('../../agent/validate');
const EventEmitter = require('../modules/events');
const process = require('../modules/process');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { abortUntil } = require('../events/abort_listener');
const { Socket } = require('../net/socket');
const { createPipe } = require('../net/stream_binding');
const { parseSignal, signalName } = require('../process/signals');
const { codes, errnoException } = require('../system_error');
const { legacyBase, legacyClass } = require('../util/legacy_class');
const { publish } = require('../util/own_channels');
const { Channel, channelVariables } = require('./channel');
const {
  buildCommand,
  findChannel,
  listStdio,
  ownOptions,
  spawnError,
  splitArguments,
} = require('./command');
const binding = require('./spawn_binding');

/**
 * @typedef {import('./command').Command} Command
 * @typedef {import('./command').Options} Options
 * @typedef {import('../net/stream_binding').StreamHandle} StreamHandle
 */

/** These failures are events; any other is thrown. */
const EXPECTED_FAILURES = [codes.EACCES, codes.EAGAIN, codes.EMFILE, codes.ENFILE, codes.ENOENT];

/** @type {WeakSet<object>} Streams that another child reads in this process's place. */
const handedOver = new WeakSet();

/** @param {any} socket */
function handOver(socket) {
  handedOver.add(socket.pause());
  socket._stopReading();
}

class ChildProcess extends legacyBase(EventEmitter) {
  /** @type {number | null} */
  exitCode = null;
  /** @type {string | null} */
  signalCode = null;
  connected = false;
  killed = false;
  /** @type {import('./spawn_binding').ChildHandle | null} */
  _handle = null;
  /** The exit, and the end of each output. */
  #endsAwaited = 1;

  constructor() {
    super();
    publish('child_process', { process: this });
  }

  /** @param {Options} given in which `args` begins with the program's name, and `envPairs` is the environment */
  spawn(given) {
    validateObject(given, 'options');
    const options = ownOptions(given);
    const { file, args = [], envPairs } = options;
    if (envPairs !== undefined) validateArray(envPairs, 'options.envPairs');
    validateString(file, 'options.file');
    validateArray(args, 'options.args');
    const plain = { argv0: args[0], shell: false, env: envPairs ? {} : options.env };
    const command = buildCommand(file, args.slice(1), ownOptions(options, plain));
    if (envPairs) command.environment = envPairs.map(String);
    const channelFd = findChannel(options.stdio);
    if (channelFd >= 0)
      command.environment.push(...channelVariables(channelFd, options.serialization));
    this.spawnfile = command.file;
    this.spawnargs = command.args;
    const pipes = command.descriptors.map((each) => (each === binding.PIPE ? createPipe() : null));
    publish('tracing:child_process.spawn:start', { process: this, options: given });
    const result = binding.spawn(command, pipes);
    const error = typeof result === 'number' && spawnError(result, 'spawn', command);
    publish(`tracing:child_process.spawn:${error ? 'error' : 'end'}`, {
      process: this,
      ...(error && { error }),
    });
    this.pid = typeof result === 'number' ? undefined : result.pid;
    if (typeof result !== 'number') {
      this._handle = result;
      result.onexit = (code, signal) => this.#exited(code, signal);
      process.nextTick(() => this.emit('spawn'));
    } else if (EXPECTED_FAILURES.includes(result)) {
      process.nextTick(() => this.#exited(result, 0, /** @type {Error} */ (error)));
    } else {
      for (const pipe of pipes) pipe?.close();
      throw errnoException(result, 'spawn');
    }
    if (result === codes.EMFILE || result === codes.ENFILE) {
      for (const pipe of pipes) pipe?.close();
      return;
    }
    /** @type {any[] | undefined} */
    this.stdio = pipes.map(
      (pipe, fd) =>
        pipe && (fd === channelFd ? this.#openChannel(pipe, options) : this.#open(pipe, fd)),
    );
    this.stdin = this.stdio[0];
    this.stdout = this.stdio[1];
    this.stderr = this.stdio[2];
    for (const entry of listStdio(options.stdio)) {
      if (entry instanceof Socket && entry.fd === undefined) handOver(entry);
    }
  }

  /**
   * @param {StreamHandle} handle
   * @param {Options} options
   */
  #openChannel(handle, { serialization }) {
    this.#endsAwaited++;
    new Channel(this, handle, serialization, () => this.#countEnd());
    return null;
  }

  /**
   * @param {StreamHandle} handle
   * @param {number} fd
   */
  #open(handle, fd) {
    if (fd > 0) this.#endsAwaited++;
    // A child that could not start may have no pipe to read, and its output is empty.
    const isOpen = handle.fd >= 0;
    const socket = new Socket({ handle, readable: fd > 0, manualStart: !isOpen });
    if (fd > 0) socket.on('close', () => this.#countEnd());
    if (fd > 0 && !isOpen) socket.push(null);
    return socket;
  }

  /**
   * @param {number} code
   * @param {number} signal
   * @param {Error} [failure] why it never started
   */
  #exited(code, signal, failure) {
    if (signal) this.signalCode = signalName(signal);
    else this.exitCode = code;
    this.stdin?.destroy();
    this._handle?.close();
    this._handle = null;
    if (failure) this.emit('error', failure);
    else this.emit('exit', this.exitCode, this.signalCode);

    // Output that nobody reads would never end.
    process.nextTick(() => {
      for (const stream of this.stdio ?? [])
        if (stream?.readable && !handedOver.has(stream)) stream.resume();
    });
    this.#countEnd();
  }

  #countEnd() {
    if (--this.#endsAwaited === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  /** @param {string | number} [signal] */
  kill(signal = 'SIGTERM') {
    const number = signal === 0 ? 0 : parseSignal(signal);
    const status = this._handle?.kill(number) ?? codes.ESRCH;
    if (status === 0) this.killed = true;
    else if (status !== codes.ESRCH) this.emit('error', errnoException(status, 'kill'));
    return status === 0;
  }

  ref() {
    this._handle?.ref();
  }

  unref() {
    this._handle?.unref();
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

/**
 * @param {ChildProcess} child
 * @param {Options} options
 */
function killOnAbort(child, { signal, killSignal }) {
  abortUntil(signal, child, 'exit', () => {
    if (!child.kill(killSignal ?? undefined)) return;
    child.emit('error', abortError(signal));
  });
}

/**
 * @param {string} file
 * @param {unknown} [givenArgs]
 * @param {unknown} [givenOptions]
 */
function spawn(file, givenArgs, givenOptions) {
  const [args, options] = splitArguments(givenArgs, givenOptions);
  validateAbortSignal(options.signal, 'options.signal');
  const child = new ChildProcess();
  const command = buildCommand(file, args, options);
  // Through the method, which packages wrap to see every child.
  child.spawn({
    ...options,
    file: command.file,
    args: command.args,
    envPairs: command.environment,
  });
  if (options.timeout > 0 && child.pid) {
    const timer = setTimeout(() => child.kill(options.killSignal ?? undefined), options.timeout);
    child.once('exit', () => clearTimeout(timer));
  }
  if (options.signal) killOnAbort(child, options);
  return child;
}

module.exports = { ChildProcess: legacyClass(ChildProcess), spawn };
