// XMLHttpRequest converts its response, refuses calls out of turn, and can read synchronously.
// @hosts browser
// @order fixed
const load = (responseType) => new Promise((resolve) => {
  const xhr = Object.assign(new XMLHttpRequest(), { responseType, onload: (event) => resolve([xhr, event]) });
  xhr.open('GET', 'support/data.json');
  xhr.send();
});
(async () => {
  const [json, event] = await load('json');
  console.log(json.response.colour, json.response === json.response, json.getResponseHeader('Content-Type'), event.constructor.name, event.loaded > 0, event.isTrusted);
  for (const action of [() => json.responseText, () => json.send(), () => json.setRequestHeader('a', 'b'), () => json.open('a b', '/')]) {
    try { action(); } catch (error) { console.log(error.name); }
  }
  for (const type of ['arraybuffer', 'blob']) console.log((await load(type))[0].response.constructor.name);

  const sync = new XMLHttpRequest();
  sync.onreadystatechange = sync.onloadstart = sync.onload = sync.onloadend = ({ type }) => console.log(type, sync.readyState);
  sync.open('GET', 'support/greeting.txt', false);
  sync.send();
  console.log(sync.responseText.trim());
})();
