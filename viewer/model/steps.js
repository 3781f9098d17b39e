// Which moments are worth a step of their own. The panels show the effects of all the others.
/** @import { Moment, Recording } from './types' */
import { PARSING, isFileFrame, isScript } from './hosts.js';
import { lastWord } from './roles.js';

const ALWAYS = new Set([
  'access',
  'assign',
  'block',
  'delay',
  'ending',
  'missed',
  'output',
  'thread',
  'threadEnd',
  'throw',
  'warning',
]);
const ALARMS = new Set(['block', 'delay', 'missed', 'throw', 'warning']);

/**
 * @param {Moment} moment
 * @param {Moment | undefined} next on the same thread
 */
function isStep({ at, event, task, wait, frame, stack, call, error }, next) {
  if (error) return next?.error !== error;
  switch (event.type) {
    case 'enqueue':
      return task?.role === 'program' && task.queue !== 'script' && !isScript(task);
    case 'cancel':
      return task?.role === 'program';
    case 'start':
      // The script that only loads an ES module has nothing to show.
      return task?.label === 'script' ? task.isActive : task?.role !== 'host';
    case 'end':
      return task?.isActive && !task.isCutShort && (task.queue !== 'script' || isScript(task));
    case 'push':
      // No step for a script's own frame, nor below for a callback's return: the task has one.
      return event.resumed || !isFileFrame(frame) || stack?.task.callback !== frame;
    case 'pop':
      return event.reason !== 'return' || next?.event.type !== 'end';
    case 'wait':
      if (event.kind === 'user') return true;
      // What goes straight into a queue, like an immediate, never waits.
      if (next?.task?.wait === wait) return false;
      if (wait?.role !== 'program' || event.kind === 'frame') return false;
      // A file operation that the host begins by itself gets a step only for its answer.
      return stack?.frame || wait.delayedAt || event.kind !== 'file';
    case 'waitEnd':
      return (
        wait?.role === 'program' && call && wait.until === at && wait.lastTask?.until !== at - 1
      );
    case 'waitRef':
      return /^(un)?ref$/.test(lastWord(call?.name));
    case 'document':
      return stack?.frame || (stack?.task.changesDocument && !PARSING.has(stack.task.label));
    default:
      return ALWAYS.has(event.type);
  }
}

/**
 * The first lap of Node's loop is shown whole, to introduce each phase. After that, only those
 * phases count in which something happens.
 * @param {Moment} visit
 * @param {Moment | undefined} previous the step before it
 * @param {boolean} isFirstLap
 */
function isPhaseStep({ event: { name }, isBusy, sleep }, previous, isFirstLap) {
  if (name === 'script') return false;
  if (name === 'task') return isBusy && (previous?.phase ?? name) !== name;
  return isBusy || sleep !== undefined || name === 'render' || isFirstLap;
}

/**
 * A call shares a step with its first effect. The caller's return is not an effect, and neither is a
 * getter that runs after the call has returned.
 * @param {Moment} moment
 */
function isEffectOfCall({ call, event: { type, resumed }, frame }) {
  if (!call || type === 'pop') return false;
  return type !== 'push' || resumed || !call.callee || frame?.through === call;
}

/**
 * A promise job that only passes on an answer of the host. Of several in a row, the first is shown.
 * @param {Moment} moment
 */
function isInnerJob({ event, task }) {
  return event.type === 'start' && task?.role === 'relay' && !task.wait && !task.reason;
}

/**
 * @param {Moment[]} moments of one thread
 * @param {boolean} showsFirstLap
 */
function stepsOf(moments, showsFirstLap) {
  const lastBusy = moments.findLastIndex((moment) => moment.isBusy);
  const visited = new Set();
  /** @type {Moment[]} */
  const steps = [];
  for (const [index, moment] of moments.entries()) {
    const { type, name } = moment.event;
    if (type === 'phase') {
      const isFirstLap = showsFirstLap && index < lastBusy && !visited.has(name);
      if (isPhaseStep(moment, steps.at(-1), isFirstLap)) steps.push(moment);
      visited.add(name);
    } else if (type === 'call') {
      steps.push(moment);
    } else if (isStep(moment, moments[index + 1])) {
      const last = steps.at(-1);
      if (isInnerJob(moment) && last && isInnerJob(last)) continue;
      if (last?.event.type === 'call' && isEffectOfCall(moment)) steps.pop();
      // A stall explains what its phase finds, so it takes the place of the phase's step.
      if (type === 'delay' && !moment.wait && steps.at(-1)?.event.type === 'phase') steps.pop();
      steps.push(moment);
    }
  }
  return steps;
}

/**
 * The first step is before anything has happened, and the last one after everything.
 * @param {Recording} recording
 */
export function chooseSteps({ threads }) {
  const steps = threads.flatMap(({ id, host, moments }) =>
    stepsOf(moments, id === 0 && host !== 'browser'),
  );
  return [threads[0].moments[0], ...steps.sort((a, b) => a.at - b.at)];
}

/**
 * Whether something goes wrong in this step, or the schedule delays something.
 * @param {Moment} step
 */
export function isAlarming({ event: { type }, wait, task, error, access }) {
  if (error || access?.conflict) return true;
  if (type === 'wait') return wait?.delayedAt !== undefined;
  return type === 'start' ? task?.lateListener !== undefined : ALARMS.has(type);
}
