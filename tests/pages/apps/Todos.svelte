<script>
  import { onMount, tick } from 'svelte';
  import { flip } from 'svelte/animate';
  import { fade, slide } from 'svelte/transition';

  let todos = $state([{ text: 'milk', done: false }]);
  let draft = $state('');
  let filter = $state('all');
  let hasHelp = $state(false);
  let saving = $state();
  let list;
  const left = $derived(todos.filter((todo) => !todo.done).length);
  const shown = $derived(todos.filter((todo) => filter === 'all' || !todo.done));

  onMount(() => console.log(`mounted, title "${document.title}"`));
  $effect.pre(() => console.log(`before: ${left} left`));
  $effect(() => console.log(`effect: ${left} left, ${filter}, ${list.querySelectorAll('.done').length} done`));

  async function add(event) {
    event.preventDefault();
    todos.push({ text: draft, done: false });
    draft = '';
    console.log(`handler: ${list.children.length} rows`);
    await tick();
    console.log(`tick: ${list.children.length} rows, field "${event.target.elements.draft.value}"`);
    saving = new Promise((resolve) => setTimeout(resolve, 150, todos.length));
  }
  const announce = (element) => console.log(`shows ${element.textContent}`);
  const log = ({ type, target }) => console.log(`${type} of ${target.localName}`);
</script>

<svelte:head><title>{left} to do</title></svelte:head>
<svelte:window onkeydown={({ key }) => key === 'Escape' && (hasHelp = false)} />

<form onsubmit={add}><input id="draft" name="draft" bind:value={draft} required /></form>
{#each ['all', 'open'] as value}<input id={value} type="radio" {value} bind:group={filter} />{/each}
<select bind:value={filter}><option>all</option><option>open</option></select>
<button id="help" onclick={() => (hasHelp = true)}>help</button>
<ul bind:this={list}>
  {#each shown as todo (todo)}
    <li class:done={todo.done} animate:flip={{ duration: 30 }} transition:slide={{ duration: 30 }} onoutroend={log}>
      <input type="checkbox" bind:checked={todo.done} />{todo.text}
    </li>
  {/each}
</ul>
{#if hasHelp}
  <p transition:fade={{ duration: 50 }} onintrostart={log} onintroend={log} onoutrostart={log} onoutroend={log}>
    {@html '<b>Enter</b> adds'}
  </p>
{/if}
{#await saving}<i use:announce>saving</i>{:then count}{#if count}<i use:announce>saved</i>{/if}{/await}

<style>
  .done {
    text-decoration: line-through;
  }
</style>
