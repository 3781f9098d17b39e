// Reads a trace once. Afterwards any moment can be looked up, so going back costs no more than
// going forward.
/** @import { Frame, Moment, Position, Recording, SourceFile, Stack } from './types' */
/** @import { Suspension, Task, Thread, Trace, TraceEvent, Wait } from './types' */
import { assignRoles, lastWord } from './roles.js';

/** After one of these, what happens is no longer the doing of the last call. */
const ENDS_A_CALL = new Set(['push', 'pop', 'throw', 'start', 'end']);

/** Built-in functions that call back before they return. The trace has no frames for them. */
const CALLS_BACK =
  /^new Promise$|\b(emit|dispatchEvent|click|abort|forEach|map|flatMap|filter|reduce|find|findIndex|some|every|sort)$/;

/**
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {() => NoInfer<V>} create
 */
function getOrCreate(map, key, create) {
  const value = map.get(key) ?? create();
  map.set(key, value);
  return value;
}

/**
 * @param {Stack | undefined} below
 * @param {Task} task
 * @param {Frame} [frame]
 * @returns {Stack}
 */
function stackOn(below, task, frame) {
  return { task, frame, below, depth: (below?.depth ?? 0) + (frame ? 1 : 0) };
}

/**
 * A thread, with a moment at which it has done nothing yet.
 * @param {number} id
 * @param {number} at
 */
function newThread(id, at) {
  /** @type {Thread} */
  const thread = {
    id,
    at,
    until: Infinity,
    moments: [],
    queues: new Map(),
    waits: [],
    suspensions: [],
    objects: new Map(),
  };
  const event = /** @type {TraceEvent} */ ({ type: 'ready', time: 0 });
  thread.moments.push({ at: -1, event, thread });
  return thread;
}

/** @param {Moment} moment */
function callAfter({ event, call }) {
  if (event.type === 'call') return event.name;
  return ENDS_A_CALL.has(event.type) ? undefined : call;
}

class Reader {
  threads = new Map([[0, newThread(0, -1)]]);
  /** @type {Map<string, SourceFile>} */
  files = new Map();
  /** @type {Map<number | undefined, SourceFile>} */
  sources = new Map();
  /** @type {Map<number | undefined, Task>} */
  tasks = new Map();
  /** @type {Map<number | undefined, Wait>} */
  waits = new Map();
  /** @type {Map<number, Suspension>} */
  suspensions = new Map();

  /**
   * @param {TraceEvent} event
   * @param {number} at
   */
  read(event, at) {
    const id = event.thread ?? 0;
    const thread = getOrCreate(this.threads, id, () => newThread(id, at));
    const before = thread.moments[thread.moments.length - 1];
    /** @type {Moment} */
    const moment = {
      at,
      event,
      thread,
      stack: before.stack,
      phase: before.phase,
      heapUsed: event.heapUsed ?? before.heapUsed,
      position: this.positionOf(event),
      call: callAfter(before),
    };
    for (const object of event.objects ?? []) {
      getOrCreate(thread.objects, object.id, () => []).push({ at, object });
    }
    EFFECTS.get(event.type)?.(this, moment, event);
    thread.moments.push(moment);
    return moment;
  }

  /**
   * @param {{ source?: number, line?: number }} event
   * @returns {Position | undefined}
   */
  positionOf({ source, line }) {
    const file = this.sources.get(source);
    return file && line ? { file, line } : undefined;
  }
}

/** @typedef {(reader: Reader, moment: Moment, event: TraceEvent) => void} Effect */

/** @type {Effect} */
function addSource(reader, _moment, { id, name, text, line = 1, markup }) {
  const file = getOrCreate(reader.files, name, () => ({ name, pieces: [] }));
  // Each worker loads its script anew.
  const isKnown = file.pieces.some((piece) => piece.line === line && piece.text === text);
  if (markup) file.markup = text;
  else if (!isKnown) file.pieces.push({ line, text });
  reader.sources.set(id, file);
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

/** @type {Effect} */
function endTask(reader, moment, { id }) {
  moment.task = reader.tasks.get(id);
  moment.stack = moment.stack?.below;
}

/** @type {Effect} */
function pushFrame(reader, moment, { frame: id, name, resumed, args = [] }) {
  if (!moment.stack) return;
  const { task, frame: caller } = moment.stack;
  const suspension = reader.suspensions.get(id);
  if (suspension) suspension.until = moment.at;
  const { position } = moment;
  const { calling = '' } = caller ?? {};
  const through = CALLS_BACK.test(calling) && lastWord(calling) !== name ? calling : undefined;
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

/** @type {Effect} */
function advanceFrame(_reader, moment, { name: calling, locals }) {
  if (!moment.stack?.frame) return;
  const { task, frame, below } = moment.stack;
  moment.frame = { ...frame, calling, locals: locals ?? frame.locals, position: moment.position };
  moment.stack = stackOn(below, task, moment.frame);
}

/** @type {Effect} */
function noteThrow(_reader, moment) {
  if (!moment.stack?.frame) return;
  const { task, frame, below } = moment.stack;
  moment.frame = { ...frame, calling: undefined, position: moment.position };
  moment.stack = stackOn(below, task, moment.frame);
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
const EFFECTS = new Map([
  ['source', addSource],
  ['phase', (_reader, moment, { name }) => (moment.phase = name)],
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
  ['call', advanceFrame],
  ['throw', noteThrow],
  ['pop', popFrame],
]);

/**
 * @param {Trace} trace
 * @returns {Recording}
 */
export function readTrace(trace) {
  const reader = new Reader();
  const time = trace.events.at(-1)?.time ?? 0;
  const ending = /** @type {TraceEvent} */ ({ type: 'ending', time });
  const moments = [...trace.events, ending].map((event, at) => reader.read(event, at));
  const recording = {
    trace,
    files: [...reader.files.values()],
    threads: [...reader.threads.values()],
    moments,
    outputs: moments.filter(({ event }) => event.type === 'output'),
  };
  assignRoles(recording);
  return recording;
}
