// A broadcast crosses threads, and an open channel keeps its thread alive.
// @hosts node
// @order fixed
const { Worker, isMainThread } = require('node:worker_threads');
const channel = new BroadcastChannel('news');
channel.onmessage = ({ data }) => {
  if (isMainThread) console.log(data);
  channel.postMessage(isMainThread ? 'ping' : `pong to ${data}`);
  if (data !== 'ready') channel.close();
};
if (isMainThread) new Worker(__filename); else channel.postMessage('ready');
