// Reads a trace once. Afterwards any moment can be looked up, so going back costs no more than
// going forward.
/** @import { Moment, Position, Recording, SourceFile } from './types' */
/** @import { Suspension, Task, Thread, Trace, TraceEvent, Wait } from './types' */
import { findPaints } from './document.js';
import { EFFECTS } from './effects.js';
import { findErrors } from './errors.js';
import { giveTitles } from './files.js';
import { findAccesses } from './race.js';
import { assignRoles } from './roles.js';
import { getOrCreate } from './search.js';

/** An event that follows one of these is not an effect of the last call. */
const ENDS_A_CALL = new Set(['push', 'pop', 'throw', 'start', 'end']);

/**
 * A thread, with a moment at which it has done nothing yet.
 * @param {number} id
 * @param {number} at
 * @param {string} host
 */
function newThread(id, at, host) {
  /** @type {Thread} */
  const thread = {
    id,
    host,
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

/**
 * The call of which the event `next` is an effect, if any.
 * @param {Moment} before
 * @param {TraceEvent} next
 */
function callBehind({ event, call, frame }, next) {
  const latest = event.type === 'call' ? frame?.calling : call;
  // Neither an assignment nor a change of the document on another line is an effect of that call.
  const isApart =
    next.type === 'assign' || (next.type === 'document' && next.line !== latest?.line);
  return isApart || ENDS_A_CALL.has(event.type) ? undefined : latest;
}

export class Reader {
  /** @type {Map<number, Thread>} */
  threads = new Map();
  /** @type {Map<number, TraceEvent>} the events that start threads */
  starts = new Map();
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

  /** @param {string} host */
  constructor(host) {
    this.host = host;
    this.threads.set(0, newThread(0, -1, host));
  }

  /**
   * @param {TraceEvent} event
   * @param {number} at
   */
  read(event, at) {
    const id = event.thread ?? 0;
    const thread = getOrCreate(this.threads, id, () => {
      const { host = this.host, name } = this.starts.get(id) ?? {};
      return Object.assign(newThread(id, at, host), { isServer: name === 'server' });
    });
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
      call: callBehind(before, event),
    };
    for (const object of event.objects ?? []) {
      getOrCreate(thread.objects, object.id, () => []).push({ at, object });
    }
    EFFECTS.get(event.type)?.(this, moment, event);
    moment.lastPosition = moment.position ?? moment.stack?.frame?.position ?? before.lastPosition;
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

/**
 * @param {Trace} trace
 * @returns {Recording}
 */
export function readTrace(trace) {
  const reader = new Reader(trace.host);
  const time = trace.events.at(-1)?.time ?? 0;
  const ending = /** @type {TraceEvent} */ ({ type: 'ending', time });
  const moments = [...trace.events, ending].map((event, at) => reader.read(event, at));
  const threads = [...reader.threads.values()];
  const files = giveTitles([...reader.files.values()]);
  // A script that leaves its blank page alone has no document worth showing.
  const hasDocument =
    files.some(({ markup }) => markup) || moments.some(({ task }) => task?.changesDocument);
  const recording = {
    trace,
    files,
    threads,
    moments,
    outputs: moments.filter(({ event }) => event.type === 'output'),
    changes: hasDocument ? moments.filter(({ event }) => event.type === 'document') : [],
    paints: hasDocument ? findPaints(threads[0]) : [],
    errors: threads.flatMap(findErrors).sort((a, b) => a.at - b.at),
    accesses: trace.race ? findAccesses(trace.race, moments, files) : [],
  };
  assignRoles(recording);
  return recording;
}
