// For a network namespace in which lo also has 192.0.2.1, the name server's address. Serves there,
// lets gyre try to connect in several ways, and prints for each what gyre said and how many
// connections or questions came.
//   own_network.mjs GYRE
import assert from 'node:assert/strict';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { runScript } from './gyre.mjs';

const FAR = '192.0.2.1';
assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'only for a namespace of its own');

let connections = 0;
const far = createServer((_, response) => response.end('reached')).listen(80, FAR);
const near = createServer((_, response) =>
  response.writeHead(302, { location: `http://${FAR}` }).end(),
);
far.on('connection', () => connections++);
const muteNameServer = createSocket('udp4', () => connections++).bind(53, FAR);
await Promise.all([once(far, 'listening'), once(near.listen(81, '127.0.0.1'), 'listening')]);

const SHOW = `const show = (error) => console.log((error.cause ?? error).code, (error.cause ?? error).message);
  const get = (url) => fetch(url).then((response) => response.text()).then(console.log, show);`;
const REPLAY = ['--schedule', 'g1'];
const GET = `get('http://${FAR}')`;
const OWN = (host) => `const net = require('net');
  const server = net.createServer((socket) => socket.end('reached')).listen(3000, () =>
    net.connect(3000, '${host}').on('data', (text) => { console.log(String(text)); server.close(); }));`;

const ways = {
  net: [REPLAY, `require('net').connect(80, '${FAR}').on('error', show)`],
  mapped: [REPLAY, `require('net').connect(80, '::ffff:${FAR}').on('error', show)`],
  http: [REPLAY, `require('http').get('http://${FAR}').on('error', show)`],
  fetch: [REPLAY, GET],
  https: [REPLAY, `get('https://${FAR}:80')`],
  redirect: [REPLAY, "get('http://127.0.0.1:81')"],
  proxy: [
    REPLAY,
    `require('http').get({ host: '${FAR}', path: 'http://localhost' }).on('error', show)`,
  ],
  lookup: [REPLAY, "require('dns').lookup('far.test', show)"],
  explore: [['explore', '--runs', '3'], GET],
  compare: [['compare'], GET],
  page: [[...REPLAY, '--host', 'browser'], GET],
  'real network': [[...REPLAY, '--real-network'], GET],
  'virtual time': [['--virtual-time'], GET],
  'slow lookups': [
    [],
    `for (let n = 0; n < 8; n++) require('dns').lookup(n + '.test', show);
    require('fs').stat('.', () => { console.log('file'); process.kill(process.pid); });`,
  ],
  own: [REPLAY, OWN(FAR)],
  port: [['explore', '--json', '--jobs', '4', '--time-limit', '100'], OWN('127.0.0.1')],
};

const runs = {};
for (const [way, [args, script]] of Object.entries(ways)) {
  connections = 0;
  const env = { http_proxy: `http://${FAR}`, https_proxy: `http://${FAR}` };
  const result = await runScript(SHOW + script, { args, env, program: process.argv[2] });
  runs[way] = { ...result, connections };
}
console.log(JSON.stringify(runs));
far.close();
near.close();
muteNameServer.close();
