import { For, Show, Suspense, batch, createEffect, createResource, createSignal, onCleanup, useTransition } from 'solid-js';
import html from 'solid-js/html';
import { createStore } from 'solid-js/store';
import { Portal, render } from 'solid-js/web';

const markup = (selector) => document.querySelector(selector)?.innerHTML;
const search = (query) =>
  new Promise((resolve) => setTimeout(resolve, 80, ['pear', 'plum', 'fig'].filter((name) => name.startsWith(query))));

function Toast(props) {
  onCleanup(() => console.log('toast cleaned up'));
  return html`<${Portal}><p id="toast" onClick=${props.close}>picked</p><//>`;
}

function App() {
  const [query, setQuery] = createSignal('');
  const [isPending, start] = useTransition();
  const [found] = createResource(() => ({ text: query() }), ({ text }) => search(text));
  const [basket, setBasket] = createStore({ names: [], hasToast: false });
  createEffect(() => console.log(`pending ${isPending()}`));
  createEffect(() => console.log(`basket [${basket.names}]`));

  function pick(name) {
    batch(() => {
      setBasket('names', (names) => [...names, name]);
      setBasket('hasToast', true);
      console.log(`in the batch: ${markup('#toast')}`);
    });
    console.log(`after it: ${markup('#toast')}, ${markup('ul')}`);
  }
  async function submit(event) {
    event.preventDefault();
    await start(() => setQuery(event.target.query.value));
    console.log(`found ${markup('ul')}`);
  }
  const row = (name) =>
    html`<li classList=${() => ({ picked: basket.names.includes(name) })} style=${{ 'font-weight': 'bold' }} onClick=${(_) => pick(name)}>${name}</li>`;
  return html`<div onClick=${({ target }) => console.log(`app hears ${target.localName}`)}>
    <form onSubmit=${submit}><input id="query" name="query" /></form>
    <${Suspense} fallback="loading"><ul><${For} each=${found}>${row}<//></ul><//>
    <${Show} when=${() => basket.hasToast}>${(_) => Toast({ close: (_event) => setBasket('hasToast', false) })}<//>
  </div>`;
}

render(App, document.querySelector('#app'));
console.log(`script end: ${document.querySelector('#app').textContent}`);
