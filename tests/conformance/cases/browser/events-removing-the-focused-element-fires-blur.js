// What is about to leave its place loses the focus first, and a listener may still move it.
// @hosts browser
// @order fixed
const removals = {
  itself: (input) => input.remove(),
  'its parent': (input) => input.parentNode.remove(),
  'all children': (input) => (input.parentNode.textContent = ''),
  replaced: (input) => input.replaceWith('text'),
  moved: (input) => document.body.prepend(input),
  'its own children': (input) => { input.replaceChildren(); console.log('still focused'); input.blur(); },
  'removed twice': (input) => { input.onblur = () => input.remove(); input.remove(); },
};
onload = () => {
  for (const [name, remove] of Object.entries(removals)) {
    const input = document.body.appendChild(document.createElement('p')).appendChild(document.createElement('input'));
    input.focus();
    for (const type of ['blur', 'focusout']) {
      input.addEventListener(type, () => console.log(type, input.isConnected, document.activeElement.tagName));
    }
    try { remove(input); } catch (error) { console.log(error.name); }
    console.log(name, input.isConnected);
  }
};
