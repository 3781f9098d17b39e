// An inline module that a script inserts runs after the tasks that are ready, but before theirs.
// @hosts browser
// @order fixed
addEventListener('load', () => {
  const script = Object.assign(document.createElement('script'), { type: 'module', text: 'console.log("module")' });
  document.body.append(script);
  setTimeout(() => {
    console.log('timer');
    setTimeout(() => console.log('its timer'));
  });
});
