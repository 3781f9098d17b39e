'use strict';
// exec() and execFile(): a child whose output is collected for one callback.

const { codedError } = require('../../agent/errors');
const { validateFunction, validateInteger } = require('../../agent/validate');
const { Buffer } = require('../modules/buffer');
const { errorName } = require('../system_error');
const { clearTimeout, setTimeout } = require('../timers/timers_binding');
const { spawn } = require('./child_process');
const { outputLimit, ownOptions, splitArguments, validateText, withShell } = require('./command');

/** @typedef {import('./command').Options} Options */

/**
 * Returns a function that gives what has been collected.
 * @param {any} stream
 * @param {Options} options
 * @param {() => void} onOverflow
 */
function collect(stream, { encoding, maxBuffer }, onOverflow) {
  /** @type {any[]} */
  const chunks = [];
  let room = maxBuffer;
  const isText = Buffer.isEncoding(encoding);
  if (isText) stream?.setEncoding(encoding);
  stream?.on('data', (/** @type {string | Buffer} */ chunk) => {
    const size = Buffer.byteLength(chunk, stream.readableEncoding);
    chunks.push(size > room ? chunk.slice(0, Math.max(room, 0)) : chunk);
    room -= size;
    if (room < 0) onOverflow();
  });
  return () => (isText || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/**
 * @param {any} child
 * @param {string} commandLine
 * @param {Options} options
 * @param {Function | undefined} callback
 */
function supervise(child, commandLine, options, callback) {
  /** @type {Error | undefined} */
  let failure;
  let wasKilled = false;
  let isDone = false;

  /** @param {Error} [reason] */
  function dropOutput(reason) {
    failure ??= reason;
    child.stdout?.destroy();
    child.stderr?.destroy();
  }

  /** @param {Error} [reason] */
  function kill(reason) {
    dropOutput(reason);
    wasKilled = true;
    try {
      child.kill(options.killSignal ?? undefined);
    } catch (error) {
      failure = /** @type {Error} */ (error);
      conclude();
    }
  }

  const timer = options.timeout > 0 ? setTimeout(kill, options.timeout) : undefined;
  const outputs = ['stdout', 'stderr'].map((name) =>
    collect(child[name], options, () => {
      const message = `${name} maxBuffer length exceeded`;
      kill(codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', message));
    }),
  );

  /**
   * @param {number | null} [code]
   * @param {string | null} [signal]
   */
  function conclude(code, signal) {
    if (isDone) return;
    isDone = true;
    clearTimeout(timer);
    const [stdout, stderr] = outputs.map((output) => output());
    if (!failure && code !== 0) {
      const error = new Error(`Command failed: ${commandLine}\n${stderr}`);
      failure = Object.assign(error, {
        code: Number(code) < 0 ? errorName(Number(code)) : code,
        killed: wasKilled || child.killed,
        signal,
      });
    }
    callback?.(failure ? Object.assign(failure, { cmd: commandLine }) : null, stdout, stderr);
  }

  child.on('close', conclude);
  child.on('error', (/** @type {Error} */ error) => {
    dropOutput(error);
    conclude();
  });
}

/**
 * @param {string} file
 * @param {any[]} rest arguments, options and a callback, each optional
 */
function execFile(file, ...rest) {
  const givenArgs =
    Array.isArray(rest[0]) || Object(rest[0]) !== rest[0] ? rest.shift() : undefined;
  const givenOptions = typeof rest[0] === 'function' ? undefined : rest.shift();
  const callback = rest[0] ?? undefined;
  const [args, given] = splitArguments(givenArgs, givenOptions ?? undefined);
  if (callback !== undefined) validateFunction(callback, 'callback');
  const options = ownOptions({ encoding: 'utf8' }, given, { maxBuffer: outputLimit(given) });
  validateInteger(options.timeout ?? 0, 'timeout', 0);
  const child = spawn(file, args, { ...options, stdio: 'pipe', timeout: 0 });
  supervise(child, [file, ...args].join(' '), options, callback);
  return child;
}

/**
 * @param {string} command
 * @param {any} [options]
 * @param {Function} [callback]
 */
function exec(command, options, callback) {
  validateText(command, 'command');
  if (typeof options === 'function') [options, callback] = [undefined, options];
  return execFile(command, [], withShell(options), callback);
}

/** @param {Function} run */
function supportPromisify(run) {
  /** @param {unknown[]} args */
  function promised(...args) {
    /** @type {Function} */
    let settle = () => {};
    const promise = new Promise((resolve, reject) => {
      settle = (
        /** @type {Error | null} */ error,
        /** @type {unknown[]} */ ...[stdout, stderr]
      ) => {
        if (error) reject(Object.assign(error, { stdout, stderr }));
        else resolve({ stdout, stderr });
      };
    });
    return Object.assign(promise, { child: run(...args, settle) });
  }
  Object.defineProperty(promised, 'name', { value: run.name });
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value: promised });
}

supportPromisify(exec);
supportPromisify(execFile);

module.exports = { exec, execFile };
