'use strict';

const { withLazy } = require('../util/lazy');
const { Performance, performance } = require('../../web/performance/performance');
const { missingFunctions } = require('../../agent/errors');
const { validateInteger, validateObject } = require('../../agent/validate');

const entries = () => require('../../web/performance/entries');

function createHistogram() {
  const { Histogram } = require('../perf/histogram');
  return new Histogram();
}

/** @param {{resolution?: number}} [options] */
function monitorEventLoopDelay(options = {}) {
  validateObject(options, 'options');
  const { resolution = 10 } = options;
  validateInteger(resolution, 'options.resolution', 1);
  const { DelayHistogram } = require('../perf/histogram');
  return new DelayHistogram(resolution);
}

module.exports = {
  Performance,
  createHistogram,
  monitorEventLoopDelay,
  performance,
  ...missingFunctions('perf_hooks', [
    'PerformanceResourceTiming',
    'createSlidingWindowHistogram',
    'importHistogram',
  ]),
};

withLazy(module.exports, {
  PerformanceEntry: () => entries().PerformanceEntry,
  PerformanceMark: () => entries().PerformanceMark,
  PerformanceMeasure: () => entries().PerformanceMeasure,
  PerformanceObserver: () => require('../../web/performance/timeline').PerformanceObserver,
  PerformanceObserverEntryList: () => entries().PerformanceObserverEntryList,
  eventLoopUtilization: () => require('../perf/timing').eventLoopUtilization,
  timerify: () => require('../perf/timing').timerify,
});
