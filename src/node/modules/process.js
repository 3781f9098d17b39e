'use strict';
const agent = require('../../agent/agent_binding');
const { createEnv } = require('../process/env');
const { exit, getExitCode, reallyExit, setExitCode } = require('../process/exit');
const binding = require('../process/process_binding');
const time = require('../process/time');
const timers = require('../timers/timers_binding');
const { withLazy, withLazyGetters } = require('../util/lazy');
const EventEmitter = require('./events');

/** The release whose behaviour gyre follows. The host `node10` has today's APIs too. */
const NODE_VERSION = '26.10.0';

const MISSING = [
  'binding',
  'dlopen',
  'execve',
  'getgroups',
  'initgroups',
  'setegid',
  'seteuid',
  'setgid',
  'setgroups',
  'setuid',
];

/** Not a class: Jest calls it on its copy of `process`. */
const Process = Object.defineProperty(function () {}, 'name', { value: 'process' });
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);

/** @type {any} */
const process = Reflect.construct(EventEmitter, [], Process);
module.exports = process;

/** @param {string} variable */
function splitVariable(variable) {
  const at = variable.indexOf('=');
  return /** @type {[string, string]} */ ([variable.slice(0, at), variable.slice(at + 1)]);
}

/** @param {unknown} name */
function getBuiltinModule(name) {
  require('../../agent/validate').validateString(name, 'id');
  const { isBuiltin } = require('./module');
  const id = String(name).replace(/^node:/, '');
  return isBuiltin(String(name)) ? agent.requireBuiltin(`node/modules/${id}`) : undefined;
}

/** @param {number | string} [mask] */
function umask(mask) {
  return binding.umask(
    mask === undefined ? mask : require('../fs/arguments').toMode(mask, undefined, 'mask'),
  );
}

/** @param {string} directory */
function chdir(directory) {
  require('../../agent/validate').validateString(directory, 'directory');
  const errno = binding.chdir(directory);
  if (!errno) return;
  const failure = { errno, syscall: 'chdir', path: binding.cwd(), dest: directory };
  throw require('../system_error').uvException(failure);
}

/** @param {unknown[]} values */
function rawDebug(...values) {
  agent.write(2, `${require('../../agent/inspect/inspect').format(...values)}\n`);
}

/** @param {'ref' | 'unref'} method */
function referenceChanger(method) {
  return (/** @type {any} */ target) => {
    (target?.[Symbol.for(`nodejs.${method}`)] ?? target?.[method])?.call(target);
  };
}

/** Those before a `--` are from NODE_OPTIONS. */
function execArgv() {
  const all = binding.nodeOptions();
  const words = all.slice(all.indexOf('--') + 1);
  const text = binding.evalText();
  if (words.at(-1) === '--print') return [...words.slice(0, -1), '-p', text];
  return text ? [...words, '-e', text] : words;
}

const usage = () => require('../process/usage');

Object.assign(process, time, {
  title: binding.programName(),
  version: `v${NODE_VERSION}`,
  versions: withLazy(
    { node: NODE_VERSION, gyre: binding.gyreVersion },
    { openssl: () => agent.requireBuiltin('web/crypto/digest_binding')?.opensslVersion },
  ),
  release: { name: 'node' },
  platform: 'linux',
  arch: binding.arch,
  features: {
    debug: false,
    inspector: false,
    ipv6: true,
    tls: true,
    tls_alpn: true,
    tls_sni: true,
    tls_ocsp: false,
    openssl_is_boringssl: false,
    cached_builtins: true,
    uv: true,
    require_module: true,
    typescript: 'transform',
  },
  config: Object.freeze({ variables: Object.freeze({ v8_enable_i18n_support: 1 }) }),
  domain: null,
  execPath: binding.execPath(),
  execArgv: execArgv(),
  argv0: binding.programName(),
  _exiting: false,
  nextTick: timers.nextTick,
  exit,
  reallyExit,
  abort: () => process.kill(process.pid, 'SIGABRT'),
  openStdin: () => process.stdin.resume(),
  _rawDebug: rawDebug,
  cwd: binding.cwd,
  chdir,
  umask,
  getuid: binding.getuid,
  getgid: binding.getgid,
  geteuid: binding.geteuid,
  getegid: binding.getegid,
  getActiveResourcesInfo: binding.getActiveResourcesInfo,
  memoryUsage: Object.assign(() => usage().memoryUsage(), { rss: () => usage().residentBytes() }),
  availableMemory: () => usage().availableMemory(),
  constrainedMemory: () => usage().constrainedMemory(),
  cpuUsage: (/** @type {any} */ since) => usage().cpuUsage(since),
  threadCpuUsage: (/** @type {any} */ since) => usage().threadCpuUsage(since),
  resourceUsage: () => usage().resourceUsage(),
  getBuiltinModule,
  ref: referenceChanger('ref'),
  unref: referenceChanger('unref'),
});

for (const name of MISSING) {
  process[name] = () => {
    throw require('../../agent/errors').missingApi(`process.${name}`);
  };
}

Object.defineProperties(process, {
  exitCode: { get: getExitCode, set: setExitCode, enumerable: true },
  [Symbol.toStringTag]: { value: 'process', writable: true, configurable: true },
});

const startFolder = /^[^/]/.test(binding.mainPath()) ? binding.cwd() : '/';
const lifecycle = () => require('../process/lifecycle');
const sourceMaps = () => require('../loader/source_maps');
const stdio = () => require('../stdio/streams');

withLazyGetters(process, {
  pid: binding.getpid,
  ppid: binding.getppid,
  mainModule: () => require('../loader/loader_binding').main,
  stdin: () => stdio().getStdin(),
  stdout: () => stdio().getStdout(),
  stderr: () => stdio().getStderr(),
});

withLazy(process, {
  argv() {
    const path = binding.mainPath();
    const script = path ? [require('./path').resolve(startFolder, path)] : [];
    return [process.execPath, ...script, ...binding.scriptArguments()];
  },
  env: () => createEnv(binding.environment().map(splitVariable)),
  kill: () => require('../process/signals').kill,
  _kill: () => require('../process/signals_binding').send,
  setSourceMapsEnabled: () => sourceMaps().setSourceMapsEnabled,
  loadEnvFile: () => require('../util/parse_env').loadEnvFile,
  allowedNodeEnvironmentFlags: () => require('../process/allowed_flags'),
  finalization: () => require('../process/finalization'),
  emitWarning: () => require('../process/warnings').emitWarning,
  _fatalException: () => lifecycle().offerUncaught,
  setUncaughtExceptionCaptureCallback: () => lifecycle().setUncaughtExceptionCaptureCallback,
  addUncaughtExceptionCaptureCallback: () => lifecycle().addUncaughtExceptionCaptureCallback,
  hasUncaughtExceptionCaptureCallback: () => lifecycle().hasUncaughtExceptionCaptureCallback,
});

Object.defineProperty(process, 'sourceMapsEnabled', {
  get: () => sourceMaps().getSourceMapsSupport().enabled,
  enumerable: true,
  configurable: true,
});

/**
 * @param {unknown} event
 * @returns {event is string}
 */
function isHandledSignal(event) {
  if (!agent.isMainThread || typeof event !== 'string' || !event.startsWith('SIG')) return false;
  return require('../process/signals').isSignal(event);
}

process.on('warning', (/** @type {Error} */ warning) => {
  require('../process/warnings').printWarning(warning);
});
process.on('newListener', (/** @type {unknown} */ event) => {
  if (isHandledSignal(event)) require('../process/signals').startListening(event);
});
process.on('removeListener', (/** @type {unknown} */ event) => {
  if (isHandledSignal(event) && process.listenerCount(event) === 0) {
    require('../process/signals').stopListening(event);
  }
});

if (!agent.isMainThread) require('../worker/process').adapt(process);
else if (binding.hasParentChannel()) require('../child/channel').connectToParent(process);
