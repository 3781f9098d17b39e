// Headers, Request, Response, Blob and FormData, without a network.
// @hosts node browser
// @order fixed
(async () => {
  const headers = new Headers([['B', ' 1 '], ['a', '2'], ['b', '3']]);
  console.log(JSON.stringify([...headers]), headers.get('c') === null);
  for (const action of [
    () => headers.set('a', 'x\r\ny: z'), () => headers.set('a b', ''), () => new Request('http://a/', { body: 'x' }),
    () => new Response('', { status: 99 }), () => new Response('x', { status: 204 }), () => Response.error().headers.set('a', 'b'),
  ]) try { action(); } catch (error) { console.log(error.name); }

  const request = new Request('http://a/p?q', { method: 'post', body: new URLSearchParams({ k: 'v w' }) });
  const copy = request.clone();
  const heir = new Request(request);
  console.log(request.bodyUsed, heir.method, heir.url, heir.headers.get('content-type'), await heir.text(), (await copy.formData()).get('k'));

  const form = new FormData();
  form.append('quo"te', 'é');
  form.append('file', new Blob([Uint8Array.of(0, 255)], { type: 'a/b' }), 'f.bin');
  const parsed = await new Response(form).formData();
  console.log([...parsed.keys()].join(), parsed.get('quo"te'), parsed.get('file').name, (await parsed.get('file').bytes()).join());

  const streamed = new Response(new Blob(['\ufeff{"n":1}']).stream());
  const twin = streamed.clone();
  console.log((await streamed.json()).n, streamed.bodyUsed, twin.bodyUsed);
  for await (const text of twin.body.pipeThrough(new TextDecoderStream())) console.log(text, twin.bodyUsed);

  console.log(Response.json([1]).headers.get('content-type'), await (await fetch('data:text/plain;base64,aGk=')).text());
  const url = URL.createObjectURL(new Blob(['from a blob']));
  console.log(await (await fetch(url)).text());
  URL.revokeObjectURL(url);
  await fetch(url).catch((error) => console.log(error.name, error.message));
})();
