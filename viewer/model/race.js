// Finds the steps of a race's failing order in its trace. Each has a line, and the time at which
// its task began.
/** @import { Access, Moment, Race, SourceFile, TraceEvent } from './types' */
import { isMicrotaskQueue } from './hosts.js';
import { countBy } from './search.js';

/** In milliseconds: times are written to the microsecond. */
const PRECISION = 0.0015;
/** The events that have a line in the running function. */
const OWN_EVENTS = new Set(['call', 'assign', 'throw', 'pop']);
/** Distances that are no count of lines. The least wins. */
const SAME_ASSIGNMENT = -2;
const SAME_OPERATION = -1;
const SAME_TASK = Number.MAX_SAFE_INTEGER;

/**
 * A task, together with the microtasks that follow it.
 * @typedef {{ time: number, moments: Moment[] }} Turn
 */

/** @param {Moment[]} moments */
function turnsOf(moments) {
  /** @type {Turn[]} */
  const turns = [];
  for (const moment of moments) {
    const { event, task, stack } = moment;
    if (event.type === 'start' && !stack?.below && !isMicrotaskQueue(task?.queue)) {
      turns.push({ time: event.time, moments: [] });
    }
    turns.at(-1)?.moments.push(moment);
  }
  return turns;
}

/**
 * How far the access is from this moment, in lines. A read has no event of its own, so it belongs
 * between the two events of a function whose lines are around it.
 * @param {Access} access
 * @param {Moment} moment
 * @param {Moment | undefined} next
 */
function distance({ access, file, line = 0 }, { event, position, stack, task }, next) {
  const isAtLine = position !== undefined && position.file.name === file && position.line === line;
  if (event.type === 'assign' && isAtLine && access === 'write') return SAME_ASSIGNMENT;
  if (event.type === 'start' && task?.lateListener && access === 'read') return SAME_OPERATION;
  const from = stack?.frame?.position;
  if (from && from.file.name === file && next && OWN_EVENTS.has(next.event.type)) {
    if (from.line <= line && line <= (next.event.line ?? Infinity)) return line - from.line;
  }
  // An access by a file operation or by a package can only be placed at the start of its task.
  if (event.type !== 'start' || stack?.below) return Infinity;
  return isAtLine && task?.wait?.event.kind === 'file' ? SAME_OPERATION : SAME_TASK;
}

/**
 * @param {Access} access
 * @param {Turn[]} turns
 * @param {number} earliest the index of an event
 */
function findPlace(access, turns, earliest) {
  let best = { distance: Infinity, turn: turns[0], moment: turns[0]?.moments[0] };
  for (const turn of turns) {
    if (Math.abs(turn.time - access.time) > PRECISION) continue;
    for (const [index, moment] of turn.moments.entries()) {
      const found = distance(access, moment, turn.moments[index + 1]);
      if (moment.at >= earliest && found < best.distance) best = { distance: found, turn, moment };
    }
  }
  return best.distance < Infinity ? best : undefined;
}

/**
 * @param {Moment} before
 * @param {Pick<Moment, 'at' | 'access' | 'position'>} own
 */
function addMoment({ thread, event, stack, phase, heapUsed, lastPosition }, own) {
  const frame = stack?.frame && { ...stack.frame, position: own.position ?? stack.frame.position };
  /** @type {Moment} */
  const moment = {
    ...own,
    event: /** @type {TraceEvent} */ ({ type: 'access', time: event.time }),
    thread,
    stack: stack && { ...stack, frame },
    phase,
    heapUsed,
    lastPosition,
  };
  thread.moments.splice(countBy(thread.moments, own.at), 0, moment);
  return moment;
}

/**
 * Gives a moment for each access. One that has no event gets a new moment, between two events.
 * @param {Race} race
 * @param {Moment[]} moments
 * @param {SourceFile[]} files
 * @returns {Moment[]}
 */
export function findAccesses({ failing: { steps } }, moments, files) {
  const turns = turnsOf(moments);
  /** @type {{ task: string, turn: Turn, moment: Moment } | undefined} */
  let last;
  return steps.flatMap((access, index) => {
    const others = turns.filter((turn) => turn !== last?.turn || access.task === last.task);
    const place = findPlace(access, others, last?.moment.at ?? 0);
    if (!place) return [];
    const { turn, moment } = place;
    last = { task: access.task, turn, moment };
    const isTheEvent = moment.event.type === 'assign' || moment.task?.lateListener;
    if (isTheEvent && place.distance < 0 && !moment.access)
      return Object.assign(moment, { access });
    const at = moment.at + (index + 1) / (steps.length + 1);
    const file = files.find(({ name }) => name === access.file);
    const position = file && access.line ? { file, line: access.line } : undefined;
    return addMoment(moment, { at, access, position });
  });
}
