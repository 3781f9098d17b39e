// fs.Utf8Stream. This is no recorded case, because a search of its many file operations is slow.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gyre, scratchFolder } from '../support/gyre.mjs';

/** Its text is what runs. */
function program(require) {
  const { once } = require('events');
  const fs = require('fs');

  let count = 0;

  async function run(name, options, use) {
    const dest = `${++count}/log`;
    const stream = new fs.Utf8Stream({ dest, mkdir: true, ...options });
    const events = [];
    for (const event of ['write', 'drop', 'finish'])
      stream.on(event, (detail = '') => events.push(`${event} ${detail}`));
    await once(stream, 'ready');
    await use(stream, dest);
    stream.end();
    await once(stream, 'close');
    console.log(name, options.sync, events.join(), JSON.stringify(fs.readFileSync(dest, 'utf8')));
  }

  async function main() {
    for (const sync of [false, true]) {
      await run('joins', { sync }, (stream) =>
        ['a', 'é', 'c'].forEach((text) => stream.write(text)),
      );
      await run('bytes', { sync, contentMode: 'buffer', minLength: 3 }, (stream) =>
        ['a', 'b', 'c', 'd'].forEach((text) => stream.write(Buffer.from(text))),
      );
      await run('drops', { sync, minLength: 9, maxLength: 3 }, (stream) =>
        ['ab', 'cd', 'e'].forEach((text) => stream.write(text)),
      );
      await run('flushes', { sync, minLength: 9 }, async (stream, dest) => {
        stream.write('a');
        await new Promise((resolve) => stream.flush(resolve));
        stream.write('b');
        console.log(fs.statSync(dest).size);
        stream.flushSync();
        console.log(fs.statSync(dest).size);
      });
      await run('reopens', { sync }, async (stream, dest) => {
        stream.write('old');
        await once(stream, 'drain');
        fs.renameSync(dest, `${dest}.1`);
        stream.reopen();
        stream.write('new');
        await once(stream, 'ready');
      });
      let calls = 0;
      const writeSync = (fd, text) => {
        if (calls++ === 0) throw Object.assign(new Error('busy'), { code: 'EAGAIN' });
        return fs.writeSync(fd, text.slice(0, 2));
      };
      const write = (fd, text, encoding, callback) =>
        setImmediate(() => callback(null, fs.writeSync(fd, text.slice(0, 2))));
      const retryEAGAIN = (error, ...lengths) => !console.log(error.code, lengths);
      await run('goes on', { sync, fs: { write, writeSync }, retryEAGAIN }, (stream) =>
        stream.removeAllListeners('write').write('héllo'),
      );
    }
    for (const options of [
      {},
      { fd: 1, minLength: 1e6 },
      { fd: 1, sync: 1 },
      { fd: 1, contentMode: 'text' },
    ]) {
      try {
        new fs.Utf8Stream(options);
      } catch ({ name, message }) {
        console.log(name, message);
      }
    }
  }
  main();
}

const PRINTED_BY_NODE = `joins false write 1,write 3,finish  "aéc"
bytes false write 3,write 1,finish  "abcd"
drops false drop cd,write 3,finish  "abe"
1
2
flushes false write 1,finish  "ab"
reopens false write 3,write 3,finish  "new"
goes on false finish  "héllo"
joins true write 1,write 2,write 1,finish  "aéc"
bytes true write 3,write 1,finish  "abcd"
drops true drop cd,write 3,finish  "abe"
1
2
flushes true write 1,finish  "ab"
reopens true write 3,write 3,finish  "new"
EAGAIN [ 5, 0 ]
goes on true finish  "héllo"
TypeError The "fd" argument must be one of type number or string. Received undefined
RangeError The argument 'minLength' should be smaller than maxWrite (16384). Received 1000000
TypeError The "options.sync" property must be of type boolean. Received type number (1)
TypeError The property 'options.contentMode' must be one of: 'buffer', 'utf8'. Received 'text'
`;

test('a Utf8Stream joins small writes, and loses nothing', async (t) => {
  const { stdout, stderr } = await gyre(['-e', `(${program})(require)`], {
    cwd: scratchFolder(t, {}),
  });
  assert.equal(stdout, PRINTED_BY_NODE, stderr);
});
