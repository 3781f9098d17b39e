// Each step of a request is published on its channel, and a store entered at the start lasts to the finish.
// @hosts node
// @order fixed
const { AsyncLocalStorage } = require('async_hooks');
const { subscribe } = require('diagnostics_channel');
const http = require('http');

const steps = { client: [], server: [] };
const storage = new AsyncLocalStorage();
const names = ['client.request.created', 'client.request.start', 'client.request.error', 'client.response.finish',
  'server.response.created', 'server.request.start', 'server.response.finish'];
for (const name of names) {
  subscribe(`http.${name}`, (message) => {
    if (name === 'server.request.start') storage.enterWith(message.request.url);
    const store = name === 'server.response.finish' ? ` in ${storage.getStore()}` : '';
    const kinds = Object.entries(message).map(([key, value]) => `${key}=${value.constructor.name}`);
    steps[name.split('.')[0]].push(`${name} ${kinds} ${message.response?.socket ? 'with' : 'without'} a socket${store}`);
  });
}
const server = http.createServer((request, response) => {
  steps.server.push(`request in ${storage.getStore()}`);
  if (request.url === '/drop') request.socket.destroy();
  else setImmediate(() => response.end());
});
const get = (path) => new Promise((done) => {
  const request = http.get({ host: '127.0.0.1', port: server.address().port, path, agent: false });
  steps.client.push('returned');
  for (const event of ['socket', 'finish', 'response', 'error']) request.on(event, () => steps.client.push(event));
  request.on('response', (response) => response.resume()).on('close', done);
});
server.listen(0, '127.0.0.1', async () => {
  await get('/one');
  await get('/drop');
  server.close(() => console.log([...steps.client, ...steps.server].join('\n')));
});
