// A body that is at hand is read in a fixed number of jobs; one from the network waits for the ticks, though it has all arrived.
// @hosts node
// @order timed
async function measure(name, read) {
  let jobs = 0;
  let ticked = false;
  process.nextTick(() => (ticked = true));
  const count = () => ++jobs < 50 && queueMicrotask(count);
  const done = read().then(() => console.log(name, ticked ? 'after the tick' : `in ${jobs} jobs`));
  queueMicrotask(count);
  await done;
  await new Promise(setImmediate);
}

const server = require('node:http').createServer((request, response) => response.end('body'));
server.listen(0, '127.0.0.1', async () => {
  const fetched = await fetch(`http://127.0.0.1:${server.address().port}/`);
  await new Promise((resolve) => setTimeout(resolve, 20));
  await measure('fetched text', () => fetched.text());
  await measure('made text', () => new Response('1').text());
  await measure('made json', () => new Response('1').json());
  await measure('no body', () => new Response().text());
  await measure('blob buffer', () => new Blob(['1']).arrayBuffer());
  await measure('blob text', () => new Blob(['1']).text());
  server.close();
});
