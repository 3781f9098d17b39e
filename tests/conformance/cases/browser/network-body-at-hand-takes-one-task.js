// A body that is at hand is read in one task, queued at once. An absent one takes no task.
// @hosts browser
// @order fixed
setTimeout(() => console.log('timer before'));
new Response('text').text().then((text) => console.log(text));
new Response('[1]').json().then(([number]) => console.log(number));
new Response().text().then((text) => console.log('empty', text.length));
setTimeout(() => console.log('timer after'));
Promise.resolve().then(() => console.log('microtask'));
