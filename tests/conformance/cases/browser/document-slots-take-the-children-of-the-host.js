// A slot takes the children that name it, and tells of changes after the mutation observers.
// @hosts browser
// @order fixed
const host = document.body.appendChild(document.createElement('div'));
host.innerHTML = '<b id=b slot=top></b>text<i id=i></i>';
const root = host.attachShadow({ mode: 'open' });
root.addEventListener('slotchange', ({ target }) => console.log(`slotchange ${target.id}: ${target.assignedNodes({ flatten: true }).map((node) => node.nodeName)}`));
new MutationObserver(() => console.log('observer')).observe(host, { childList: true });
const steps = [
  () => (root.innerHTML = '<slot id=first name=top><u></u></slot><p id=inner><slot id=rest></slot></p><slot id=idle name=idle></slot>'),
  () => console.log(document.getElementById('inner'), root.getElementById('inner').isConnected, host.lastChild.assignedSlot.id, root.firstChild.getRootNode({ composed: true }) === document),
  () => host.append(document.createElement('em')),
  () => (host.firstChild.slot = 'idle'),
  () => root.firstChild.append('more'),
  () => (root.lastChild.name = 'other'),
  () => host.remove(),
  () => console.log(root.firstChild.isConnected, host.outerHTML),
];
(async () => {
  for (const step of steps) {
    step();
    await null;
    console.log('-');
  }
})();
