// An object whose handleEvent is no function is passed over, except that Node throws if it is truthy.
// @hosts node browser
// @order fixed
globalThis.process?.on('uncaughtException', ({ name }) => console.log(name));
globalThis.onerror = (message) => !console.log(message);
const target = new EventTarget();
for (const handleEvent of [undefined, null, 42, () => console.log('called')]) target.addEventListener('go', { handleEvent });
target.dispatchEvent(new Event('go'));
console.log('dispatched');
