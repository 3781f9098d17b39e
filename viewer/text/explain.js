// Chooses the sentence that says what a step does, and why.
/** @import { Moment, Scene, Task, Wait } from '../model/types' */
/** @import { Key, Phrase } from './language.js' */
import { isFileFrame, isMicrotaskQueue, isScript } from '../model/hosts.js';
import { lastWord } from '../model/roles.js';
import { firstQueued } from '../model/scene.js';
import { detailsOf } from './details.js';
import { isKey, preferring } from './language.js';

/** @type {Map<string, Key>} */
const PROMISE_JOBS = new Map([
  ['await', 'enqueue.await'],
  ['promise reaction', 'enqueue.reaction'],
  ['promise job', 'enqueue.job'],
]);

/**
 * Built-in functions that a reader may expect to queue something, for when they do not.
 * @type {[RegExp, Key][]}
 */
const CALLS = [
  [/\.(then|catch|finally)$/, 'call.then'],
  [/^Promise\.(resolve|reject)$/, 'call.promise'],
  [/\.(on|once|addListener)$/, 'call.on'],
  [/\bpostMessage$/, 'call.postMessage'],
  [/^require$/, 'call.require'],
];

/** In milliseconds. A shorter block would be shown as 0 ms. */
const SHORTEST_TIMED_BLOCK = 0.1;

/** @param {Wait | undefined} wait */
function isTimer(wait) {
  return wait?.event.kind === 'timer' && wait.role !== 'host';
}

/**
 * @param {Moment} step
 * @param {Task} task
 * @returns {Key}
 */
function explainEnqueue({ call }, task) {
  const { queue, label, wait, front, reason, callback } = task;
  if (reason) return preferring(`enqueue.job.${reason}`, 'enqueue.job');
  if (queue === 'nextTick' && lastWord(call?.name) !== queue && callback)
    return 'enqueue.innerTick';
  if (label === 'promise job' && task.changesDocument) return 'enqueue.job.document';
  if (label === 'promise job' && callback) return 'enqueue.job.callback';
  const special = PROMISE_JOBS.get(label) ?? `enqueue.${queue}`;
  if (isKey(special)) return special;
  if (wait?.event.delay) return 'enqueue.due';
  if (label === 'setTimeout' || label === 'setInterval') return 'enqueue.noDelay';
  if (wait?.event.kind === 'user') return preferring(`enqueue.user.${label}`, 'enqueue');
  if (wait && wait.at < task.at - 1) {
    return preferring(`enqueue.answer.${wait.event.kind}`, 'enqueue.answer');
  }
  return front ? 'enqueue.front' : 'enqueue';
}

/**
 * @param {Scene} scene
 * @param {Task} task
 * @returns {Key}
 */
function explainMicrotask(scene, task) {
  if ((task.outer?.lastCallbackAt ?? -1) > scene.step.at) return 'start.between';
  if (task.reason) return preferring(`start.job.${task.reason}`, 'start.job');
  if (task.label === 'promise job' && !task.isActive) return 'start.job';
  if (firstQueued(scene, 'microtask')?.queue === 'nextTick') return 'start.beforeTick';
  const next = firstQueued(scene, 'task');
  if (next && !isTimer(next.wait)) return 'start.beforeTask';
  return next || scene.waits.some(isTimer) ? 'start.beforeTimer' : 'start.microtask';
}

/**
 * @param {Scene} scene
 * @param {Task} task
 * @returns {Key}
 */
function explainStart(scene, task) {
  if (scene.step.stack?.below?.frame) return 'start.nested';
  if (task.lateListener) return 'start.unheard';
  const { host } = scene.thread;
  const precedesTicks = task.queue === 'microtask' && host !== 'browser';
  if (isScript(task)) return precedesTicks ? 'start.module' : 'start.script';
  if (task.queue === 'script') return 'start.outside';
  if (task.queue === 'microtask') return explainMicrotask(scene, task);
  if (task.queue === 'nextTick') return 'start.nextTick';
  if (task.role === 'relay' || (task.delayed && !task.isActive)) {
    return preferring(`start.relay.${task.wait?.event.kind}`, 'start.relay');
  }
  if (!firstQueued(scene, 'microtask')) return preferring(`start.${task.queue}`, 'start');
  return host === 'node10' ? 'start.node10' : 'start.overtakes';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function explainEnd(scene) {
  const { stack, task, at, leavesFatalRejection } = scene.step;
  if (stack?.frame) return 'end.nested';
  if (leavesFatalRejection) return 'end.rejected';
  if (firstQueued(scene, 'microtask')) {
    return isMicrotaskQueue(task?.queue) ? 'end.moreMicrotasks' : 'end.microtasks';
  }
  if ((stack?.task.lastCallbackAt ?? -1) > at) return 'end.between';
  return isMicrotaskQueue(task?.queue) ? 'end.drained' : 'end';
}

/**
 * @param {Moment} step
 * @returns {Key}
 */
function explainPush({ event, stack, frame }) {
  if (event.resumed) return 'push.resumed';
  if (event.untraced) return 'push.untraced';
  if (isFileFrame(frame)) return 'push.file';
  if (frame?.through?.name === 'new Promise') return 'push.executor';
  if (frame?.through) return 'push.through';
  if (stack?.below?.frame) return 'push';
  return stack?.task.callback === frame ? 'push.callback' : 'push.nextCallback';
}

/**
 * A call that has a step of its own has queued nothing.
 * @param {Moment} step
 * @returns {Key}
 */
function explainCall({ event: { name, callee }, thread }) {
  if (callee !== 'builtIn') return preferring(`call.${callee}`, 'call');
  const isRelayed = thread.id > 0 && !thread.isServer && thread.host !== 'browser';
  if (isRelayed && /^console\.(log|info|warn|error)$/.test(name)) return 'call.relayed';
  return CALLS.find(([pattern]) => pattern.test(name))?.[1] ?? 'call';
}

/**
 * @param {Moment} step
 * @returns {Key}
 */
function explainError({ error, stack, thread }) {
  const label = stack?.task.label.toLowerCase();
  const kind = label === 'unhandledrejection' ? 'rejection' : 'uncaught';
  if (!error?.fatal) return kind;
  return thread.id > 0 && !thread.isServer ? `${kind}.worker` : `${kind}.fatal`;
}

/**
 * @param {Moment} step
 * @returns {Key}
 */
function explainChange({ stack, event }) {
  if (!stack?.frame) {
    const isUsers = stack?.task.wait?.event.kind === 'user' && !event.line;
    return isUsers ? 'change.user' : 'change.untraced';
  }
  const { callee, line } = stack.frame.calling ?? {};
  return callee === 'package' && line === event.line ? 'change.untraced' : 'change';
}

/**
 * @param {Moment} visit
 * @param {string} host
 * @returns {Key}
 */
function explainPhase({ event: { name }, isBusy, sleep, paints }, host) {
  if (sleep && paints) return 'sleep.paint';
  if (sleep === 0) return 'sleep.forOthers';
  if (sleep) return name === 'poll' ? 'sleep.poll' : 'sleep';
  if (name === 'idle' && host !== 'browser') return 'pass.prepare';
  const usual = preferring(`phase.${name}`, 'phase');
  return isBusy ? usual : preferring(`pass.${name}`, usual);
}

/**
 * @param {Moment} step
 * @returns {Key}
 */
function explainDelay({ wait, event: { duration, label } }) {
  const special = `delay.${label}`;
  if (isKey(special)) return special;
  if (wait) return 'delay';
  return duration ? 'delay.stall' : 'delay.choice';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function explainEnding({ recording: { trace, threads } }) {
  if (trace.ending !== 'finished') return preferring(`ending.${trace.ending}`, 'ending.exited');
  if (threads[0].moments.some(({ event }) => event.fatal)) return 'ending.failed';
  const wasStopped = threads[0].moments.some(({ event }) => event.reason === 'stop');
  return trace.exitCode || wasStopped ? 'ending.exited' : 'ending.finished';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function chooseSentence(scene) {
  const { step } = scene;
  const { event, task } = step;
  const { host } = scene.thread;
  if (step.error) return explainError(step);
  switch (event.type) {
    case 'phase':
      return explainPhase(step, host);
    case 'wait':
      if (step.wait?.delayedAt) return 'wait.delayed';
      if (event.delay === 1 && host !== 'browser') return 'wait.shortestTimer';
      return preferring(`wait.${event.kind}`, step.stack?.frame ? 'wait' : 'wait.inner');
    case 'waitRef':
      return event.unref ? 'unreference' : 'ref';
    case 'enqueue':
      return task ? explainEnqueue(step, task) : 'enqueue';
    case 'start':
      return task ? explainStart(scene, task) : 'start';
    case 'end':
      return explainEnd(scene);
    case 'push':
      return explainPush(step);
    case 'call':
      return explainCall(step);
    case 'throw':
      return event.text ? 'throw' : 'throw.unknown';
    case 'pop':
      if (event.reason === 'return' && isFileFrame(step.frame)) return 'pop.file';
      return preferring(`pop.${event.reason}`, 'pop.return');
    case 'output':
      return event.relayed ? 'output.relayed' : 'output';
    case 'assign':
      return event.values?.[0][1] === 'undefined' ? 'assign.first' : 'assign';
    case 'access':
      return step.access?.value === undefined ? 'access' : `access.${step.access.access}`;
    case 'document':
      return explainChange(step);
    case 'thread':
      return event.name === 'server' ? 'thread.server' : 'thread';
    case 'threadEnd':
      return scene.thread.isServer ? 'threadEnd.server' : 'threadEnd';
    case 'delay':
      return explainDelay(step);
    case 'block':
      return (event.duration ?? 0) < SHORTEST_TIMED_BLOCK ? 'block.brief' : 'block';
    case 'ending':
      return explainEnding(scene);
    default:
      return preferring(event.type, 'ready');
  }
}

/**
 * @param {Scene} scene of the thread that takes the step
 * @returns {Phrase}
 */
export function explain(scene) {
  return [chooseSentence(scene), detailsOf(scene)];
}
