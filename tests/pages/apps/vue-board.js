import { createApp, defineAsyncComponent, nextTick, reactive, ref, watch } from 'vue/dist/vue.esm-bundler.js';
import { createRouter, createWebHashHistory } from 'vue-router';

const html = (selector) => document.querySelector(selector)?.outerHTML;
const hooks = (name) =>
  Object.fromEntries(
    ['beforeEnter', 'afterEnter', 'leave', 'afterLeave'].map((hook) => [
      hook,
      (element) => console.log(`${name} ${hook}: ${element.outerHTML}`),
    ]),
  );

const Cards = {
  template: `
    <button id="add" @click="add">add</button>
    <button id="drop" @click="cards.shift()">drop</button>
    <button id="hint" @click="hasHint = !hasHint">hint</button>
    <button id="open" @click="isOpen = true">open</button>
    <TransitionGroup tag="ul" name="card" v-on="cardHooks">
      <li v-for="card in cards" :key="card" :style="{ marginTop: 0, color: '#f00' }">{{ card }}</li>
    </TransitionGroup>
    <Transition name="fade" v-on="hintHooks"><p v-show="hasHint">A hint</p></Transition>
    <Teleport to="body">
      <aside v-if="isOpen"><input id="title" v-focus @keyup.esc="isOpen = false" @vue:unmounted="gone"></aside>
    </Teleport>`,
  directives: { focus: { mounted: (element) => element.focus() } },
  activated: () => console.log(`cards activated: ${document.querySelector('ul').textContent}`),
  deactivated: () => console.log('cards deactivated'),
  setup() {
    const cards = ref(['a', 'b']);
    async function add() {
      cards.value.push('c');
      await nextTick();
      console.log(`after the tick: ${document.querySelector('ul').textContent}`);
    }
    const gone = () => console.log(`dialog gone: ${html('aside')}`);
    const state = { cards, hasHint: ref(false), isOpen: ref(false) };
    return { ...state, add, gone, cardHooks: hooks('card'), hintHooks: hooks('hint') };
  },
};

const Icon = defineAsyncComponent(async () => ({
  template: '<svg :class="{ on: true }" width="9" viewBox="0 0 1 1"><use xlink:href="#a" /></svg>',
  mounted: () => console.log(`icon ${html('svg')}`),
}));

const Settings = {
  components: { Icon },
  template: `
    <form @submit.prevent="save">
      <Icon />
      <input id="name" name="name" v-model.trim="form.name" required>
      <input id="age" name="age" type="number" v-model.number="form.age" max="99">
      <input v-for="tag in ['x', 'y']" :id="tag" name="tags" type="checkbox" :value="tag" v-model="form.tags">
      <input v-for="size in [1, 2]" :id="'size' + size" name="size" type="radio" :value="size" v-model="form.size">
      <select name="days" multiple v-model="form.days"><option>mon</option><option>tue</option><option>wed</option></select>
      <button id="save" :disabled="!form.name">save</button>
    </form>`,
  setup() {
    const form = reactive({ name: '', age: '', tags: ['y'], size: 1, days: ['mon', 'wed'] });
    watch(form, () => console.log(JSON.stringify(form)), { flush: 'post' });
    function save({ target }) {
      console.log(`saved ${new URLSearchParams(new FormData(target))}`);
      router.back();
    }
    return { form, save };
  },
};

const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: '/', component: Cards },
    { path: '/settings', component: async () => Settings },
  ],
  scrollBehavior: () => ({ top: 0 }),
});
router.afterEach((to) => console.log(`went to ${to.path}, hash ${location.hash}`));

const template = `
  <RouterLink id="settings" to="/settings">settings</RouterLink>
  <RouterView v-slot="{ Component }"><KeepAlive><component :is="Component" /></KeepAlive></RouterView>`;
createApp({ template }).use(router).mount('#app');
