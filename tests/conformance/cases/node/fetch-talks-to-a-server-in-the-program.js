// fetch posts, follows redirects, unpacks, streams, aborts and fails as Node's does.
// @hosts node
// @order fixed
const server = require('node:http').createServer((request, response) => {
  if (request.url === '/moved') return response.writeHead(303, { location: '/echo' }).end();
  if (request.url === '/packed') return response.writeHead(200, { 'content-encoding': 'gzip' }).end(require('node:zlib').gzipSync('unpacked'));
  if (request.url === '/endless') return response.write('first piece');
  if (request.url === '/broken') return response.write('half', () => response.destroy());
  response.writeHead(201, 'Made', { 'x-method': request.method, 'set-cookie': ['a=1', 'b=2'] });
  request.pipe(response);
}).listen(0, '127.0.0.1', async () => {
  const base = `http://127.0.0.1:${server.address().port}`;
  const echo = await fetch(`${base}/echo`, { method: 'PUT', body: 'é'.repeat(1e6) });
  console.log(echo.status, echo.statusText, echo.headers.getSetCookie(), (await echo.text()).length);
  const moved = await fetch(`${base}/moved`, { method: 'POST', body: 'dropped' });
  console.log(moved.redirected, moved.url.slice(base.length), moved.headers.get('x-method'), await moved.text());
  console.log((await fetch(`${base}/moved`, { redirect: 'manual' })).status, await (await fetch(`${base}/packed`)).text());

  const controller = new AbortController();
  const reader = (await fetch(`${base}/endless`, { signal: controller.signal })).body.getReader();
  console.log(Buffer.from((await reader.read()).value).toString());
  controller.abort();
  await reader.read().catch((error) => console.log(error.name));
  await fetch(`${base}/broken`).then((response) => response.text()).catch((error) => console.log(error.name));

  server.closeAllConnections();
  server.close(() => fetch('/relative').catch((error) => console.log(error.message)));
});
