// A modal dialog takes the focus and keeps it, and gives it back when it closes.
// @hosts browser
// @order timed
document.body.innerHTML = '<button id=outside></button><dialog><p></p><input id=inside></dialog>';
const [outside, dialog] = document.body.children;
for (const type of ['beforetoggle', 'cancel', 'close']) dialog.addEventListener(type, () => console.log(type, dialog.open, dialog.returnValue));
dialog.addEventListener('toggle', ({ newState }) => console.log(newState), { once: true });
outside.focus();
dialog.showModal();
outside.focus();
console.log(document.activeElement.id, dialog.matches(':modal'));
setTimeout(() => {
  dialog.requestClose('done');
  console.log(document.activeElement.id);
}, 100);
