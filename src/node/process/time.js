'use strict';
const { now } = require('../../agent/agent_binding');
const { nanoseconds } = require('./process_binding');

const SECOND = 1_000_000_000n;

/**
 * @param {[number, number]} [since]
 * @returns {[number, number]}
 */
function hrtime(since) {
  let time = nanoseconds();
  if (since !== undefined) {
    require('../../agent/validate').validateArray(since, 'time');
    if (since.length !== 2)
      throw require('../../agent/errors').outOfRange('time', '2', since.length);
    time -= BigInt(since[0]) * SECOND + BigInt(since[1]);
  }
  const fraction = ((time % SECOND) + SECOND) % SECOND;
  return [Number((time - fraction) / SECOND), Number(fraction)];
}
hrtime.bigint = nanoseconds;

function uptime() {
  return now() / 1000;
}

module.exports = { hrtime, uptime };
