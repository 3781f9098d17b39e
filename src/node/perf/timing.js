'use strict';
// What Node adds to `performance`.

const { now } = require('../../agent/agent_binding');
const { idleTime, loopStart } = require('./loop_times_binding');
const { invalidArgType } = require('../../agent/errors');
const { validateFunction, validateObject } = require('../../agent/validate');

/** @typedef {{idle: number, active: number, utilization?: number}} Utilization */

const nodeTiming = {
  name: 'node',
  entryType: 'node',
  startTime: 0,
  get duration() {
    return now();
  },
  get loopStart() {
    return loopStart();
  },
  get idleTime() {
    return idleTime();
  },
};

/**
 * Since the loop started; since `earlier`; or from `earliest` to `earlier`.
 * @param {Utilization} [earlier]
 * @param {Utilization} [earliest]
 */
function eventLoopUtilization(earlier, earliest) {
  const times = { idle: idleTime(), active: now() - loopStart() - idleTime() };
  return utilizationOf(loopStart() < 0 ? undefined : times, earlier, earliest);
}

/**
 * @param {{idle: number, active: number} | undefined} current none unless the loop runs
 * @param {Utilization} [earlier]
 * @param {Utilization} [earliest]
 */
function utilizationOf(current, earlier, earliest) {
  if (!current) return { idle: 0, active: 0, utilization: 0 };
  const [to, from] = earlier && earliest ? [earlier, earliest] : [current, earlier];
  const idle = to.idle - (from?.idle ?? 0);
  const active = to.active - (from?.active ?? 0);
  return { idle, active, utilization: active / (idle + active) };
}

/**
 * @param {Function} original
 * @param {{histogram?: import('./histogram').Histogram}} [options]
 */
function timerify(original, options = {}) {
  validateFunction(original, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && !(histogram instanceof require('./histogram').Histogram))
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  const { PerformanceEntry, permit } = require('../../web/performance/entries');
  const { announce } = require('../../web/performance/timeline');

  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function timerified(...args) {
    const startTime = now();
    const finish = () => {
      const duration = now() - startTime;
      histogram?.record(Math.ceil(duration * 1e6) || 1);
      const facts = {
        name: original.name,
        entryType: 'function',
        startTime,
        duration,
        detail: args,
      };
      announce(Object.assign(new PerformanceEntry(permit, facts), args));
    };
    const result = new.target
      ? Reflect.construct(original, args)
      : Reflect.apply(original, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(finish);
    finish();
    return result;
  }
  return Object.defineProperties(timerified, {
    name: { value: `timerified ${original.name}` },
    length: { value: original.length },
  });
}

module.exports = { eventLoopUtilization, nodeTiming, timerify, utilizationOf };
