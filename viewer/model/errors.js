// Ties each uncaught error to its report, and to the line that threw it.
/** @import { Moment, Thread } from './types' */

/** @param {Moment | undefined} moment */
function isReport(moment) {
  return moment?.event.stream === 'stderr';
}

/**
 * The error and its report are one step. Node prints first, and a browser afterwards.
 * @param {Moment[]} moments
 * @param {number} index
 * @returns {Moment} the last of them
 */
function joinReport(moments, index) {
  const { event, position, lastPosition } = moments[index];
  const before = moments[index - 1].event.type === 'source' ? index - 2 : index - 1;
  const first = event.fatal && isReport(moments[before]) ? before : index;
  const last = first === index && isReport(moments[index + 1]) ? index + 1 : index;
  for (const moment of moments.slice(first, last + 1)) {
    Object.assign(moment, { error: event, position, lastPosition });
  }
  return moments[last];
}

/**
 * For each of the thread's uncaught errors, the moment that shows best where it comes from.
 * @param {Thread} thread
 */
export function findErrors({ moments }) {
  /** @type {Moment[]} */
  const errors = [];
  /** @type {Map<string, Moment>} the latest, by their texts and lines */
  const throws = new Map();
  /** @type {Moment | undefined} */
  let lastEnd;
  for (const [index, moment] of moments.entries()) {
    const { type, text, line, fatal } = moment.event;
    if (type === 'throw') throws.set(`${line} ${text}`, moment);
    if (type === 'end' && moment.task?.isActive && moment.task.label !== 'exit') lastEnd = moment;
    if (type !== 'uncaught') continue;
    const report = joinReport(moments, index);
    errors.push(throws.get(`${line} ${text}`) ?? report);
    throws.clear();
    if (!fatal) continue;
    if (lastEnd && moment.stack?.task.label === 'unhandledRejection')
      lastEnd.leavesFatalRejection = true;
    for (let task = moment.stack?.task; task; task = task.outer) task.isCutShort = true;
  }
  return errors;
}
