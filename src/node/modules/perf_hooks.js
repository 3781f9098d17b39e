'use strict';

const { withLazy } = require('../util/lazy');
const { Performance, performance } = require('../../web/performance/performance');
const { missingFunctions } = require('../../agent/errors');

const entries = () => require('../../web/performance/entries');

module.exports = {
  Performance,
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
  createHistogram: () => require('../perf/histogram').createHistogram,
  eventLoopUtilization: () => require('../perf/timing').eventLoopUtilization,
  monitorEventLoopDelay: () => require('../perf/histogram').monitorEventLoopDelay,
  timerify: () => require('../perf/timing').timerify,
});
