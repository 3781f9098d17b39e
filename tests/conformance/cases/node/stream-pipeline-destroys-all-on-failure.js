// A failure anywhere in a pipeline destroys every stream, and the callback comes last.
// @hosts node
// @order fixed
const { PassThrough, Readable, Writable, pipeline } = require('node:stream');
const streams = {
  source: new Readable({ read() { this.push('x'); }, highWaterMark: 1 }),
  middle: new PassThrough({ highWaterMark: 1 }),
  sink: new Writable({ highWaterMark: 1, write: (chunk, encoding, done) => setImmediate(done, new Error('full')) }),
};
for (const [name, stream] of Object.entries(streams)) {
  for (const event of ['error', 'close', 'finish', 'end']) stream.on(event, () => console.log(name, event));
}
pipeline(...Object.values(streams), (error) => console.log('callback', error.message));
