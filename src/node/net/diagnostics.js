'use strict';
// What `net` tells the subscribers of diagnostics_channel, and performance observers.

const { now } = require('../../agent/agent_binding');
const { channel, tracingChannel } = require('../modules/diagnostics_channel');

const channels = {
  clientSocket: channel('net.client.socket'),
  serverSocket: channel('net.server.socket'),
  listen: tracingChannel('net.server.listen'),
};

/**
 * Gives what to call once the connection is made, if it is being observed.
 * @param {string} host
 * @param {number} port
 */
function timeConnect(host, port) {
  const { announce, isObserved } = require('../../web/performance/timeline');
  if (!isObserved('net')) return undefined;
  const { PerformanceEntry, permit } = require('../../web/performance/entries');
  const facts = { name: 'connect', entryType: 'net', startTime: now(), detail: { host, port } };
  return () =>
    announce(new PerformanceEntry(permit, { ...facts, duration: now() - facts.startTime }));
}

module.exports = { channels, timeConnect };
