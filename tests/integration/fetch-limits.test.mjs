// In a file of its own, since it waits ten seconds for the limit.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runScript } from '../support/gyre.mjs';

test('fetch gives up on a connection that is never completed', async () => {
  const { stdout, stderr, code } = await runScript(`
    const server = require('net').createServer((socket) => socket.resume());
    server.listen(0, '127.0.0.1', async () => {
      const start = performance.now();
      const { message, cause } = await fetch('https://127.0.0.1:' + server.address().port)
        .catch((error) => error);
      console.log(message, cause.name, cause.code, performance.now() - start >= 10_000);
      server.close();
    });`);
  assert.deepEqual(
    [stdout, stderr, code],
    ['fetch failed ConnectTimeoutError UND_ERR_CONNECT_TIMEOUT true\n', '', 0],
  );
});
