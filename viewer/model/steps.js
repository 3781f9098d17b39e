// Which moments are worth a step of their own. The panels show the effects of all the others.
/** @import { Moment, Recording } from './types' */
import { isFileFrame, isScript } from './hosts.js';
import { lastWord } from './roles.js';

const ALWAYS = new Set([
  'block',
  'delay',
  'ending',
  'output',
  'thread',
  'threadEnd',
  'throw',
  'warning',
]);

/**
 * @param {Moment} moment
 * @param {Moment | undefined} next on the same thread
 */
function isStep({ at, event, task, wait, frame, stack, call }, next) {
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
      // That a script's own frame comes first, and a callback's leaves last, goes without saying.
      return event.resumed || !isFileFrame(frame) || stack?.task.callback !== frame;
    case 'pop':
      return event.reason !== 'return' || next?.event.type !== 'end';
    case 'wait':
      // What goes straight into a queue, like an immediate, never waits.
      if (next?.task?.wait === wait) return false;
      if (wait?.role !== 'program' || event.kind === 'frame') return false;
      // One trip to the file system leads to the next, and its answer is step enough.
      return stack?.frame || wait.delayedAt || event.kind !== 'file';
    case 'waitEnd':
      return (
        wait?.role === 'program' && call && wait.until === at && wait.lastTask?.until !== at - 1
      );
    case 'waitRef':
      return /^(un)?ref$/.test(lastWord(call));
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
      // A call is told together with its first effect, and its caller's leaving is none.
      if (moment.call && type !== 'pop' && steps.at(-1)?.event.type === 'call') steps.pop();
      // A stall is the reason for what its phase finds, so it must not be told second.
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
export function chooseSteps({ threads, trace }) {
  const steps = threads.flatMap(({ id, moments }) =>
    stepsOf(moments, id === 0 && trace.host !== 'browser'),
  );
  return [threads[0].moments[0], ...steps.sort((a, b) => a.at - b.at)];
}
