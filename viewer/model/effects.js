// What each type of event does to its moment, and to the tasks, waits and frames that it is about.
/** @import { Reader } from './recording.js' */
/** @import { Frame, Moment, Stack, Task, TraceEvent } from './types' */
import { PARSING } from './hosts.js';
import { getOrCreate } from './search.js';

/**
 * @param {Stack | undefined} below
 * @param {Task} task
 * @param {Frame} [frame]
 * @returns {Stack}
 */
function stackOn(below, task, frame) {
  return { task, frame, below, depth: (below?.depth ?? 0) + (frame ? 1 : 0) };
}

/** @typedef {(reader: Reader, moment: Moment, event: TraceEvent) => void} Effect */

/** @type {Effect} */
function addSource(reader, _moment, { id, name, text, line = 1, markup }) {
  const file = getOrCreate(reader.files, name, () => ({ name, title: name, pieces: [] }));
  // Each worker loads its script anew.
  const isKnown = file.pieces.some((piece) => piece.line === line && piece.text === text);
  if (markup) file.markup = text;
  else if (!isKnown) file.pieces.push({ line, text });
  reader.sources.set(id, file);
}

/**
 * The wait for a worker begins just before it is started.
 * @type {Effect}
 */
function startThread(reader, { thread }, event) {
  reader.starts.set(event.id, event);
  const wait = thread.waits.findLast(({ event: { kind } }) => kind === 'worker');
  if (wait) wait.worker ??= event.id;
}

/** @type {Effect} */
function beginWait(reader, moment, event) {
  const { at, position } = moment;
  const references = [{ at, unref: Boolean(event.unref) }];
  moment.wait = { role: 'host', at, until: Infinity, event, position, references };
  moment.thread.waits.push(moment.wait);
  reader.waits.set(event.id, moment.wait);
}

/** @type {Effect} */
function referenceWait(reader, moment, { id, unref = false }) {
  moment.wait = reader.waits.get(id);
  moment.wait?.references.push({ at: moment.at, unref });
}

/**
 * A wait that ends because its task runs is shown as having become that task when it was queued.
 * @type {Effect}
 */
function endWait(reader, moment, { id }) {
  const wait = reader.waits.get(id);
  if (!wait) return;
  const task = wait.lastTask;
  // The end of the wait is then at most two events after the start of the task.
  const answered = task && !moment.stack?.frame && task.until >= moment.at - 2;
  wait.until = answered ? task.at : moment.at;
  moment.wait = wait;
}

/** @type {Effect} */
function delayWait(reader, moment, event) {
  moment.wait = reader.waits.get(event.wait);
  if (moment.wait) moment.wait.delayedAt = moment.at;
}

/** @type {Effect} */
function enqueueTask(reader, moment, event) {
  const wait = reader.waits.get(event.wait);
  moment.task = {
    role: 'host',
    at: moment.at,
    until: Infinity,
    id: event.id,
    queue: event.queue,
    label: event.label ?? event.queue,
    front: Boolean(event.front),
    reason: event.reason,
    position: reader.positionOf({
      source: event.thenSource ?? event.source,
      line: event.thenLine ?? event.line,
    }),
    cause: reader.tasks.get(event.cause),
    wait,
    delayed: (wait?.delayedAt ?? -1) > (wait?.lastTask?.at ?? -1),
  };
  if (wait) wait.lastTask = moment.task;
  getOrCreate(moment.thread.queues, event.queue, () => []).push(moment.task);
  reader.tasks.set(event.id, moment.task);
}

/** @type {Effect} */
function dequeueTask(reader, moment, { id, type }) {
  const task = reader.tasks.get(id);
  if (!task) return;
  task.until = moment.at;
  moment.task = task;
  moment.position = task.position;
  if (type !== 'start') return;
  task.outer = moment.stack?.task;
  moment.stack = stackOn(moment.stack, task);
}

/** @type {Effect} */
function noteOutput(_reader, { stack }) {
  if (stack) stack.task.isActive = true;
}

/**
 * What the parser adds is not worth a step.
 * @type {Effect}
 */
function changeDocument(_reader, { stack }) {
  if (!stack || (!stack.frame && PARSING.has(stack.task.label))) return;
  stack.task.isActive = stack.task.changesDocument = true;
}

/** @type {Effect} */
function noteLateListener(reader, moment, { cause }) {
  const task = reader.tasks.get(cause);
  if (task && task !== moment.stack?.task) task.lateListener ??= moment;
}

/** @type {Effect} */
function endTask(reader, moment, { id }) {
  moment.task = reader.tasks.get(id);
  moment.stack = moment.stack?.below;
}

/** @type {Effect} */
function pushFrame(reader, moment, { frame: id, name, resumed, calledBack, args = [] }) {
  if (!moment.stack) return;
  const { task, frame: caller } = moment.stack;
  const suspension = reader.suspensions.get(id);
  if (suspension) suspension.until = moment.at;
  const { position } = moment;
  const through = calledBack && caller?.calling?.callee ? caller.calling : undefined;
  moment.frame = {
    id,
    name,
    args,
    start: position,
    ...suspension?.frame,
    position,
    resumed,
    through,
  };
  moment.stack = stackOn(moment.stack, task, moment.frame);
  task.isActive = true;
  task.callback ??= moment.frame;
  if (!caller) task.lastCallbackAt = moment.at;
}

/**
 * Moves the top frame to the moment's line.
 * @param {Moment} moment
 * @param {Partial<Frame>} changes
 */
function advanceFrame(moment, changes) {
  if (!moment.stack?.frame) return;
  const { task, frame, below } = moment.stack;
  moment.frame = { ...frame, position: moment.position, ...changes };
  moment.stack = stackOn(below, task, moment.frame);
}

/** @type {Effect} */
function makeCall(_reader, moment, { name, callee, line, locals }) {
  advanceFrame(moment, { calling: { name, callee, line }, ...(locals && { locals }) });
}

/** @type {Effect} */
function assignVariable(_reader, moment, { values }) {
  if (!values) return;
  const others = moment.stack?.frame?.assigned?.filter(([name]) => name !== values[1][0]) ?? [];
  advanceFrame(moment, { assigned: [...others, values[1]] });
}

/** @type {Effect} */
function popFrame(reader, moment, { reason }) {
  if (!moment.stack?.frame) return;
  const { task, frame, below } = moment.stack;
  task.isCutShort = reason === 'throw' || reason === 'stop';
  moment.frame = { ...frame, position: moment.position ?? frame.position };
  moment.stack = below;
  if (reason === 'await' || reason === 'yield') {
    const suspension = { at: moment.at, until: Infinity, frame: moment.frame, reason };
    moment.thread.suspensions.push(suspension);
    reader.suspensions.set(frame.id, suspension);
  }
}

/** @type {Map<string, Effect>} */
export const EFFECTS = new Map([
  ['source', addSource],
  ['phase', (_reader, moment, { name }) => (moment.phase = name)],
  ['thread', startThread],
  ['threadEnd', (_reader, moment) => (moment.thread.until = moment.at + 1)],
  ['wait', beginWait],
  ['waitRef', referenceWait],
  ['waitEnd', endWait],
  ['delay', delayWait],
  ['enqueue', enqueueTask],
  ['start', dequeueTask],
  ['cancel', dequeueTask],
  ['end', endTask],
  ['output', noteOutput],
  ['push', pushFrame],
  ['call', makeCall],
  ['assign', assignVariable],
  ['document', changeDocument],
  ['missed', noteLateListener],
  ['throw', (_reader, moment) => advanceFrame(moment, {})],
  ['pop', popFrame],
]);
