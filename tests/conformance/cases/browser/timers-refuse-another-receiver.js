// The window's functions fail when they are called as methods of another object.
// @hosts browser
// @order fixed
const borrowed = { setTimeout, setInterval, clearTimeout, queueMicrotask, requestAnimationFrame, requestIdleCallback };
for (const name in borrowed) {
  try { borrowed[name](() => console.log('ran')); } catch (error) { console.log(name, error.name, error.message); }
}
setTimeout.call(null, () => console.log('no receiver is fine'));
