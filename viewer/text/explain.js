// Chooses the sentence that says what a step does, and why.
/** @import { Frame, Moment, Scene, Task, Wait } from '../model/types' */
/** @import { Key, Phrase } from './language.js' */
import { isFileFrame, isMicrotaskQueue, isScript } from '../model/hosts.js';
import { lastWord } from '../model/roles.js';
import { baseName, formatTime, shorten } from './format.js';
import { isKey } from './language.js';

/** @type {Map<string, Key>} */
const PROMISE_JOBS = new Map([
  ['await', 'enqueue.await'],
  ['promise reaction', 'enqueue.reaction'],
  ['promise job', 'enqueue.job'],
]);

/**
 * Calls that a reader may expect to queue something, for when they do not.
 * @type {[RegExp, Key][]}
 */
const CALLS = [
  [/\.(then|catch|finally)$/, 'call.then'],
  [/^Promise\.(resolve|reject)$/, 'call.promise'],
  [/\.(on|once|addListener)$/, 'call.on'],
  [/\bpostMessage$/, 'call.postMessage'],
  [/^require$/, 'call.require'],
];

/**
 * The sentence for this special case, if there is one.
 * @param {string} special
 * @param {Key} general
 */
function preferring(special, general) {
  return isKey(special) ? special : general;
}

/**
 * The next of the program's microtasks, or of its tasks.
 * @param {Scene} scene
 * @param {'microtask' | 'task'} kind
 */
function firstQueued({ queues }, kind) {
  const lanes = [...queues].filter(([name]) => isMicrotaskQueue(name) === (kind === 'microtask'));
  return lanes.flatMap(([, tasks]) => tasks.find(({ role }) => role !== 'host') ?? [])[0];
}

/**
 * The line of an error's report that says what is wrong.
 * @param {Moment} step
 */
function errorIn({ event: { stream, text } }) {
  return stream === 'stderr' ? /^(Uncaught |\w*Error\b).*/m.exec(text)?.[0] : undefined;
}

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
  const { queue, label, wait, front, cause, reason } = task;
  if (reason) return preferring(`enqueue.job.${reason}`, 'enqueue.job');
  if (queue === 'nextTick' && lastWord(call) !== queue && task.callback) return 'enqueue.innerTick';
  const special = PROMISE_JOBS.get(label) ?? `enqueue.${queue}`;
  if (isKey(special)) return special;
  if (wait?.event.delay) return 'enqueue.due';
  if (label === 'setTimeout' || label === 'setInterval') return 'enqueue.noDelay';
  if (label === 'click' && !cause) return 'enqueue.click';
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
  const { host } = scene.recording.trace;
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
  const { stack, task, at } = scene.step;
  if (stack?.frame) return 'end.nested';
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
  if (frame?.through) return frame.through === 'new Promise' ? 'push.executor' : 'push.through';
  if (stack?.below?.frame) return 'push';
  return stack?.task.callback === frame ? 'push.callback' : 'push.nextCallback';
}

/**
 * A call that has a step of its own has queued nothing.
 * @param {Moment} step
 * @returns {Key}
 */
function explainCall({ event, frame }) {
  const isExecutor = frame?.through === 'new Promise';
  if (isExecutor && frame.args.some(([name]) => name === event.name)) return 'call.settle';
  return CALLS.find(([pattern]) => pattern.test(event.name))?.[1] ?? 'call';
}

/**
 * @param {Moment} visit
 * @param {string} host
 * @returns {Key}
 */
function explainPhase({ event: { name }, isBusy, sleep }, host) {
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
function explainDelay({ wait, event: { duration } }) {
  if (wait) return 'delay';
  return duration ? 'delay.stall' : 'delay.choice';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function explainEnding({ recording: { trace, threads } }) {
  if (trace.ending !== 'finished') return preferring(`ending.${trace.ending}`, 'ending.exited');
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
  const { host } = scene.recording.trace;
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
      return errorIn(step) ? 'output.error' : 'output';
    case 'delay':
      return explainDelay(step);
    case 'block':
      return (event.duration ?? 0) < 0.1 ? 'block.brief' : 'block';
    case 'ending':
      return explainEnding(scene);
    default:
      return preferring(event.type, 'ready');
  }
}

/**
 * @param {Frame | undefined} frame
 * @returns {Phrase | undefined}
 */
function nameFunction(frame) {
  if (!frame) return undefined;
  const { name, start } = frame;
  if (isFileFrame(frame)) return ['name.code', { name: baseName(start?.file.name ?? name) }];
  if (name.startsWith('(') && start) return ['name.anonymous', { line: start.line }];
  return ['name.code', { name }];
}

/**
 * @param {Task | undefined} task
 * @returns {Phrase | undefined}
 */
function nameTask(task) {
  if (!task) return undefined;
  const key = isScript(task) ? 'name.script' : preferring(`name.${task.queue}`, 'name.callback');
  return [key, { label: task.label }];
}

/**
 * @param {Scene} scene of the thread that takes the step
 * @returns {Phrase}
 */
export function explain(scene) {
  const { event, thread, task, stack, frame, call, sleep } = scene.step;
  const wait = scene.step.wait ?? task?.wait;
  const details = {
    id: event.id ?? thread.id,
    name: event.name,
    label: event.label ?? task?.label ?? wait?.event.label,
    event: wait?.event.detail?.split(' on ')[0],
    queue: task?.queue,
    call: frame?.through && event.type === 'push' ? frame.through : call,
    task: nameTask(task),
    function: nameFunction(frame ?? task?.callback),
    caller: nameFunction((event.type === 'push' ? stack?.below : stack)?.frame),
    outer: (event.type === 'start' ? task?.outer : stack?.task)?.label,
    next: nameTask(firstQueued(scene, 'task')),
    text: shorten(
      errorIn(scene.step) ?? event.text?.trim() ?? '',
      event.type === 'output' ? 70 : 200,
    ),
    delay: formatTime(wait?.event.delay ?? 0),
    duration: formatTime(sleep ?? event.duration ?? 0),
    code: scene.recording.trace.exitCode ?? 0,
  };
  return [chooseSentence(scene), details];
}
