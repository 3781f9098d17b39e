// A traced promise publishes start and end at once, and its async stages when it settles.
// @hosts node
// @order fixed
const { tracingChannel } = require('node:diagnostics_channel');

const channel = tracingChannel('work');
const stages = ['start', 'end', 'asyncStart', 'asyncEnd', 'error'];
const report = (stage) => [stage, ({ result, error }) => console.log(stage, result, error)];
channel.subscribe(Object.fromEntries(stages.map(report)));

channel.tracePromise(async () => 1).then((result) => console.log('then', result));
channel.traceCallback(setImmediate, 0, {}, null, (error) => console.log('called', error), 'failed');
console.log(channel.traceSync(() => 2));
