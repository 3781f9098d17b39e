// Tells the program's work from the host's. One HTTP request takes dozens of ticks and tasks that
// run none of the program's code, and a step for each would bury the few that do.
/** @import { Moment, Recording, Role, Task, Thread, Wait } from './types' */

/** In milliseconds. */
const SHORTEST_SLEEP = 0.5;

/** @param {string | undefined} name such as `fs.promises.stat` or `new Worker` */
export function lastWord(name = '') {
  return name.slice(Math.max(name.lastIndexOf('.'), name.lastIndexOf(' ')) + 1);
}

/**
 * Whether the program asked for a task or a wait by calling the API that it is named after. A
 * label with an article, such as `a busy Worker`, names no API.
 * @param {Moment} moment
 */
function isAskedFor({ call, event: { label = '' } }) {
  return call !== undefined && !label.startsWith('a ') && lastWord(call.name) === lastWord(label);
}

/**
 * Whether a promise job belongs to a `then` of the program, or to a promise that it has returned.
 * @param {Task} job
 * @param {Moment[]} moments
 */
function isLinkOfChain({ at, reason, cause }, moments) {
  if (reason === 'follow') return Boolean(cause?.reason === 'adopt' && cause.cause?.isActive);
  return moments[at].event.thenLine !== undefined;
}

/**
 * @param {Task} task
 * @param {Moment[]} moments
 */
function belongsToProgram(task, moments) {
  const { wait, label } = task;
  if (task.isActive || task.delayed || task.lateListener || label === 'script') return true;
  if (wait?.event.kind === 'user') return true;
  if (label === 'promise job') return task.cause?.isActive || isLinkOfChain(task, moments);
  // As in setTimeout(resolve), the callback can be a built-in function.
  return isAskedFor(moments[wait?.event.kind === 'timer' ? wait.at : task.at]);
}

/**
 * @param {Wait} wait
 * @param {Moment[]} moments
 * @returns {Role}
 */
function roleOfWait(wait, moments) {
  if (isAskedFor(moments[wait.at]) || wait.delayedAt !== undefined) return 'program';
  if (wait.event.kind === 'listener') {
    return moments[wait.at].thread.host === 'browser' ? 'program' : 'host';
  }
  const holdsToTheEnd = wait.until === Infinity && !wait.references.at(-1)?.unref;
  return holdsToTheEnd ? 'program' : 'host';
}

/**
 * Notes for each visit to a phase whether it runs the program's work, and how long it sleeps.
 * @param {Thread} thread
 * @param {boolean} takesTurns whether other threads run only while this one sleeps
 */
function markVisits({ moments }, takesTurns) {
  /** @type {Moment | undefined} */
  let visit;
  for (const [index, moment] of moments.entries()) {
    const { type, name, time } = moment.event;
    if (type === 'start' && visit && moment.task?.role === 'program') visit.isBusy = true;
    if (type !== 'phase') continue;
    visit = moment;
    if (name !== 'poll' && name !== 'wait') continue;
    const next = moments[index + 1] ?? moment;
    if (next.event.time - time >= SHORTEST_SLEEP) visit.sleep = next.event.time - time;
    else if (takesTurns && next.at > moment.at + 1) visit.sleep = 0;
  }
}

/**
 * Gives each task and wait its role, and each visit to a phase what happens in it.
 * @param {Recording} recording
 */
export function assignRoles(recording) {
  const { threads, moments, trace } = recording;
  for (const wait of threads.flatMap(({ waits }) => waits)) wait.role = roleOfWait(wait, moments);

  // From the end, so that what a task has caused is known before it is judged.
  const causes = new Set();
  for (const { event, task } of moments.toReversed()) {
    if (event.type !== 'enqueue' || !task) continue;
    if (belongsToProgram(task, moments)) task.role = 'program';
    else if (!causes.has(task)) continue;
    else if (task.wait || task.label === 'promise job') task.role = 'relay';
    causes.add(task.cause);
    if (task.wait) task.wait.role = 'program';
  }
  for (const thread of threads) markVisits(thread, Boolean(trace.virtualTime));
}
