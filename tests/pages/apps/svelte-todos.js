import { mount } from 'svelte';
import Todos from './Todos.svelte';

mount(Todos, { target: document.querySelector('#app') });
document.addEventListener('click', ({ target }) => {
  console.log(`click on ${target.localName}: select "${document.querySelector('select').value}"`);
});
console.log('script end');
