// Chooses the sentence that says what a step does, and why.
/** @import { Scene, Task } from '../model/types' */
/** @import { Details, Key } from './language.js' */
import { isMicrotaskQueue } from '../model/hosts.js';
import { formatTime, shorten } from './format.js';
import { isKey } from './language.js';

const FILE_FRAMES = ['(script)', '(module)'];
const PROMISE_METHODS = /\.(then|catch|finally)$/;

/** @type {Map<string, Key>} */
const PROMISE_JOBS = new Map([
  ['await', 'enqueue.await'],
  ['promise reaction', 'enqueue.reaction'],
  ['promise job', 'enqueue.job'],
]);

/**
 * The sentence for this special case, if there is one.
 * @param {string} special
 * @param {Key} general
 */
function preferring(special, general) {
  return isKey(special) ? special : general;
}

/** @param {Scene} scene */
function hasMicrotasks({ queues }) {
  return Boolean(queues.get('microtask')?.length || queues.get('nextTick')?.length);
}

/** @param {Scene} scene */
function firstWaitingTask({ queues }) {
  return [...queues].find(([name, tasks]) => !isMicrotaskQueue(name) && tasks.length)?.[1][0];
}

/** @param {Task} task */
function isScript({ label, callback = '' }) {
  return label === 'script' || FILE_FRAMES.includes(callback);
}

/**
 * @param {Task} task
 * @returns {Key}
 */
function explainEnqueue(task) {
  const { queue, label, wait, front } = task;
  const special = PROMISE_JOBS.get(label) ?? `enqueue.${queue}`;
  if (isKey(special)) return special;
  if (isScript(task)) return 'enqueue.script';
  if (wait?.event.kind === 'timer') return wait.event.delay ? 'enqueue.due' : 'enqueue.noDelay';
  if (front) return 'enqueue.front';
  return wait && wait.at < task.at - 1 ? 'enqueue.answer' : 'enqueue';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function explainMicrotask(scene) {
  const { step, queues, waits } = scene;
  const outer = step.stack?.below?.task;
  if ((outer?.lastCallbackAt ?? -1) > step.at) return 'start.between';
  if (queues.get('nextTick')?.length) return 'start.beforeTick';
  const next = firstWaitingTask(scene);
  if (next && next.wait?.event.kind !== 'timer') return 'start.beforeTask';
  const hasTimer = next || waits.some((wait) => wait.event.kind === 'timer');
  return hasTimer ? 'start.beforeTimer' : 'start.microtask';
}

/**
 * @param {Scene} scene
 * @param {Task} task
 * @returns {Key}
 */
function explainStart(scene, task) {
  if (scene.step.stack?.below?.frame) return 'start.nested';
  if (task.queue === 'microtask') return explainMicrotask(scene);
  if (task.queue === 'nextTick') return 'start.nextTick';
  if (isScript(task)) return 'start.script';
  if (!hasMicrotasks(scene)) return preferring(`start.${task.queue}`, 'start');
  return scene.recording.trace.host === 'node10' ? 'start.node10' : 'start.overtakes';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function explainPush({ step: { event, stack, call } }) {
  if (event.resumed) return 'push.resumed';
  if (call === 'new Promise') return 'push.executor';
  if (stack?.below?.frame) return 'push';
  return FILE_FRAMES.includes(event.name) ? 'push.script' : 'push.callback';
}

/**
 * @param {Scene} scene
 * @returns {Key}
 */
function chooseSentence(scene) {
  const { event, task, stack } = scene.step;
  const { host, ending } = scene.recording.trace;
  switch (event.type) {
    case 'phase':
      if (event.name === 'idle' && host !== 'browser') return 'phase.prepare';
      return preferring(`phase.${event.name}`, 'phase');
    case 'wait':
      return preferring(`wait.${event.kind}`, 'wait');
    case 'waitRef':
      return event.unref ? 'unreference' : 'ref';
    case 'enqueue':
      return task ? explainEnqueue(task) : 'enqueue';
    case 'start':
      return task ? explainStart(scene, task) : 'start';
    case 'end':
      if (stack?.frame) return 'end.nested';
      return hasMicrotasks(scene) ? 'end.microtasks' : 'end';
    case 'push':
      return explainPush(scene);
    case 'call':
      return PROMISE_METHODS.test(event.name) ? 'call.then' : 'call';
    case 'pop':
      if (event.reason === 'return' && FILE_FRAMES.includes(event.name)) return 'pop.script';
      return preferring(`pop.${event.reason}`, 'pop.return');
    case 'ending':
      return preferring(`ending.${ending}`, 'ending.finished');
    default:
      return preferring(event.type, 'ready');
  }
}

/**
 * @param {Scene} scene of the thread that takes the step
 * @returns {[Key, Details]}
 */
export function explain(scene) {
  const { event, thread, task, stack, call } = scene.step;
  const wait = scene.step.wait ?? task?.wait;
  const caller = event.type === 'push' ? stack?.below : stack;
  const details = {
    id: event.id ?? thread.id,
    name: event.name,
    label: event.label ?? task?.label ?? wait?.event.label,
    queue: task?.queue,
    callback: task?.callback,
    call,
    caller: caller?.frame?.name,
    outer: stack?.frame?.name,
    next: firstWaitingTask(scene)?.label,
    text: shorten(event.text?.trim() ?? '', event.type === 'output' ? 60 : 200),
    delay: formatTime(wait?.event.delay ?? 0),
    duration: formatTime(event.duration ?? 0),
    code: scene.recording.trace.exitCode ?? 0,
  };
  return [chooseSentence(scene), details];
}
