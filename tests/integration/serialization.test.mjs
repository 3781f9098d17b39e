// Values that cross between gyre and Node in V8's wire format.
import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { test } from 'node:test';
import { gyrePath, runScript, scratchFolder } from '../support/gyre.mjs';

const ECHO = `process.on('message', (message) => process.send(message));`;

/** Also runs in gyre. The large one arrives in many chunks, and the small ones share a chunk. */
function makeMessages() {
  const cyclic = { map: new Map([[1n, new Set(['€'])]]), date: new Date(5) };
  cyclic.self = cyclic;
  return [cyclic, Buffer.alloc(1e6, 'ab'), 0, '', [new Float64Array([1.5]), undefined, /a/g]];
}

test("a Node parent and a gyre child talk with serialization 'advanced'", async (t) => {
  const file = join(scratchFolder(t, { 'echo.js': ECHO }), 'echo.js');
  const child = fork(file, { execPath: gyrePath, execArgv: [], serialization: 'advanced' });
  const sent = makeMessages();
  const received = [];
  child.on('message', (message) => received.push(message) === sent.length && child.disconnect());
  for (const message of sent) child.send(message);
  await once(child, 'exit');
  assert.deepEqual(received, sent);
});

test("a gyre parent and a Node child talk with serialization 'advanced'", async () => {
  const parent = `
    const options = { execPath: ${JSON.stringify(process.execPath)}, serialization: 'advanced' };
    const child = require('child_process').fork('echo.js', options);
    const sent = (${makeMessages})();
    const received = [];
    child.on('message', (message) => received.push(message) === sent.length && child.disconnect());
    for (const message of sent) child.send(message);
    child.on('exit', () => console.log(require('util').isDeepStrictEqual(received, sent)));`;
  const { stdout, stderr } = await runScript(parent, { files: { 'echo.js': ECHO } });
  assert.deepEqual({ stdout, stderr }, { stdout: 'true\n', stderr: '' });
});
