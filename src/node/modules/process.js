'use strict';
const agent = require('../../web/agent_binding');
const { createEnv } = require('../process/env');
const { exit, getExitCode, reallyExit, setExitCode } = require('../process/exit');
const binding = require('../process/process_binding');
const usage = require('../process/usage');
const timers = require('../timers/timers_binding');
const EventEmitter = require('./events');

/** The release whose behaviour gyre follows. The host `node10` has today's APIs too. */
const NODE_VERSION = '26.10.0';

const MISSING = ['binding', 'dlopen', 'resourceUsage', 'setuid', 'setgid', 'getgroups'];

/** Not a class: Jest calls it on its copy of `process`. */
const Process = Object.defineProperty(function () {}, 'name', { value: 'process' });
Object.setPrototypeOf(Process.prototype, EventEmitter.prototype);

/** @type {any} */
const process = Reflect.construct(EventEmitter, [], Process);
module.exports = process;

/**
 * @param {string} name
 * @param {() => unknown} compute
 */
function defineLazily(name, compute) {
  const attributes = { enumerable: true, configurable: true };
  /** @param {unknown} value */
  const set = (value) => {
    Object.defineProperty(process, name, { ...attributes, value, writable: true });
    return value;
  };
  Object.defineProperty(process, name, { ...attributes, get: () => set(compute()), set });
}

/** @param {string} variable */
function splitVariable(variable) {
  const at = variable.indexOf('=');
  return /** @type {[string, string]} */ ([variable.slice(0, at), variable.slice(at + 1)]);
}

/** @param {unknown} name */
function getBuiltinModule(name) {
  require('../../web/validate').validateString(name, 'id');
  const { isBuiltin } = require('./module');
  const id = String(name).replace(/^node:/, '');
  return isBuiltin(String(name)) ? agent.requireBuiltin(`node/modules/${id}`) : undefined;
}

/** @param {number | string} [mask] */
function umask(mask) {
  const mode = typeof mask === 'string' ? Number.parseInt(mask, 8) : mask;
  if (mode !== undefined) require('../../web/validate').validateUint32(mode, 'mask');
  return binding.umask(mode);
}

/** @param {string} directory */
function chdir(directory) {
  require('../../web/validate').validateString(directory, 'directory');
  const errno = binding.chdir(directory);
  if (!errno) return;
  const failure = { errno, syscall: 'chdir', path: binding.cwd(), dest: directory };
  throw require('../system_error').uvException(failure);
}

/** @param {unknown[]} values */
function rawDebug(...values) {
  agent.write(2, `${require('../../web/console/inspect').format(...values)}\n`);
}

/** @param {'ref' | 'unref'} method */
function referenceChanger(method) {
  return (/** @type {any} */ target) => {
    (target?.[Symbol.for(`nodejs.${method}`)] ?? target?.[method])?.call(target);
  };
}

Object.assign(process, usage, {
  title: 'gyre',
  version: `v${NODE_VERSION}`,
  versions: { node: NODE_VERSION, gyre: binding.gyreVersion },
  release: { name: 'node' },
  platform: 'linux',
  arch: binding.arch,
  features: { inspector: false, ipv6: true, tls: false, require_module: true, typescript: false },
  config: { variables: {} },
  allowedNodeEnvironmentFlags: new Set(),
  execPath: binding.execPath(),
  execArgv: binding.nodeOptions(),
  argv0: 'gyre',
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
  getBuiltinModule,
  ref: referenceChanger('ref'),
  unref: referenceChanger('unref'),
});

for (const name of MISSING) {
  process[name] = () => {
    throw require('../../web/errors').missingApi(`process.${name}`);
  };
}

Object.defineProperties(process, {
  exitCode: { get: getExitCode, set: setExitCode, enumerable: true },
  [Symbol.toStringTag]: { value: 'process', writable: true, configurable: true },
});

const startFolder = /^[^/]/.test(binding.mainPath()) ? binding.cwd() : '/';
defineLazily('argv', () => {
  const path = binding.mainPath();
  const script = path ? [require('./path').resolve(startFolder, path)] : [];
  return [process.execPath, ...script, ...binding.scriptArguments()];
});
defineLazily('env', () => createEnv(binding.environment().map(splitVariable)));
defineLazily('pid', binding.getpid);
defineLazily('ppid', binding.getppid);
defineLazily('mainModule', () => require('../loader/loader_binding').main);
defineLazily('stdin', () => require('../stdio').getStdin());
defineLazily('stdout', () => require('../stdio').getStdout());
defineLazily('stderr', () => require('../stdio').getStderr());
defineLazily('kill', () => require('../signals').kill);
defineLazily('emitWarning', () => require('../process/warnings').emitWarning);
defineLazily('_fatalException', () => require('../process/lifecycle').offerUncaught);
for (const name of /** @type {const} */ ([
  'setUncaughtExceptionCaptureCallback',
  'hasUncaughtExceptionCaptureCallback',
])) {
  defineLazily(name, () => require('../process/lifecycle')[name]);
}

/**
 * @param {unknown} event
 * @returns {event is string}
 */
function isHandledSignal(event) {
  if (!agent.isMainThread || typeof event !== 'string' || !event.startsWith('SIG')) return false;
  return require('../signals').isSignal(event);
}

process.on('warning', (/** @type {Error} */ warning) => {
  require('../process/warnings').printWarning(warning);
});
process.on('newListener', (/** @type {unknown} */ event) => {
  if (isHandledSignal(event)) require('../signals').startListening(event);
});
process.on('removeListener', (/** @type {unknown} */ event) => {
  if (isHandledSignal(event) && process.listenerCount(event) === 0) {
    require('../signals').stopListening(event);
  }
});

if (!agent.isMainThread) require('../worker/process').adapt(process);
else if (binding.hasParentChannel()) require('../child/channel').connectToParent(process);
