// Which moments are worth a step of their own.
/** @import { Moment, Recording } from './types' */

const ALWAYS = new Set([
  'block',
  'cancel',
  'delay',
  'end',
  'ending',
  'enqueue',
  'output',
  'phase',
  'pop',
  'push',
  'start',
  'thread',
  'threadEnd',
  'waitRef',
  'warning',
]);

/** A call is told together with its first effect, if that is one of these. */
const EFFECTS_OF_CALLS = new Set([
  'block',
  'cancel',
  'enqueue',
  'output',
  'push',
  'thread',
  'wait',
  'waitEnd',
  'waitRef',
]);

/**
 * @param {Moment} moment
 * @param {Moment | undefined} next
 */
function isStep({ at, event, wait, call }, next) {
  switch (event.type) {
    case 'call':
      return !next?.call || !EFFECTS_OF_CALLS.has(next.event.type);
    case 'wait':
      // What goes straight into a queue, like an immediate, never waits.
      return next?.task?.wait !== wait;
    case 'waitEnd':
      return call !== undefined && wait?.until === at;
    default:
      return ALWAYS.has(event.type);
  }
}

/**
 * The first step is before anything has happened, and the last one after everything.
 * @param {Recording} recording
 */
export function chooseSteps({ threads, moments }) {
  const [ready] = threads[0].moments;
  return [ready, ...moments.filter((moment, at) => isStep(moment, moments[at + 1]))];
}
