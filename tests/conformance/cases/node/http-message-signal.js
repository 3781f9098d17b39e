// A message's signal is aborted if its connection closes too soon: on a server before the response
// has finished, and on a client before the message is complete.
// @hosts node
// @order fixed
const { once } = require('events');
const http = require('http');

const server = http.createServer();
async function exchange(name, act) {
  const options = { host: '127.0.0.1', port: server.address().port, agent: false };
  const client = http.get(options).on('error', () => {});
  const [request, response] = await once(server, 'request');
  const events = [];
  if (name !== 'asked late') request.signal.onabort = () => events.push(request.signal.reason.name);
  const closed = new Promise((resolve) => response.on('close', resolve));
  response.on('close', () => events.push('close'));
  const extra = await act(client, request, response);
  await closed;
  console.log(name, events, request.signal.aborted, extra);
}

async function answer(client, respond) {
  const [message] = await once(client, 'response');
  const { signal } = message.on('error', () => {}).resume();
  const closed = new Promise((resolve) => message.on('close', resolve));
  respond();
  await closed;
  return signal.aborted;
}

server.listen(0, '127.0.0.1', async () => {
  await exchange('answered', (client, request, response) => {
    response.write('a');
    return answer(client, () => response.end());
  });
  await exchange('cut by the server', (client, request, response) => {
    response.write('a');
    return answer(client, () => response.destroy());
  });
  await exchange('left', (client) => void client.destroy());
  await exchange('asked late', (client) => void client.destroy());
  await exchange('read, then left', async (client, request) => {
    await once(request.resume(), 'close');
    client.destroy();
  });
  server.close();
});
