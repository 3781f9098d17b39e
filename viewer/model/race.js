// Finds the steps of a race's failing order in its trace.
/** @import { Access, Moment, Race } from './types' */

/** In milliseconds: times are written to the microsecond. */
const PRECISION = 0.002;

/**
 * A read, or the write of a property, has no event. It then belongs to the last event of its
 * function that is above its line.
 * @param {Access} access
 * @param {Moment[]} candidates
 */
function chooseMoment({ access, file, line = 0 }, candidates) {
  const first = candidates.find(({ event }) => event.type === 'start');
  /** @type {Moment | undefined} */
  let best;
  for (const moment of candidates) {
    const { event, position, stack } = moment;
    if (!stack?.frame || !position || position.file.name !== file || position.line > line) continue;
    if (!['push', 'call', 'assign'].includes(event.type)) continue;
    const isCloser = position.line > (best?.position?.line ?? 0);
    const isTheWrite =
      access === 'write' && event.type === 'assign' && best?.event.type !== 'assign';
    if (isCloser || (isTheWrite && position.line === line)) best = moment;
  }
  return best ?? first ?? candidates[0];
}

/**
 * @param {Race} race
 * @param {Moment[]} moments
 */
export function findAccesses({ failing }, moments) {
  /** @type {{ access: Access, moment: Moment } | undefined} */
  let last;
  for (const access of failing.steps) {
    const isOtherActor = last && last.access.actor !== access.actor;
    const candidates = moments
      .slice(last?.moment.at)
      .filter(({ event }) => Math.abs(event.time - access.time) <= PRECISION)
      .filter(({ stack }) => !isOtherActor || stack?.task !== last?.moment.stack?.task);
    const moment = chooseMoment(access, candidates);
    if (!moment) continue;
    (moment.accesses ??= []).push(access);
    last = { access, moment };
  }
}
