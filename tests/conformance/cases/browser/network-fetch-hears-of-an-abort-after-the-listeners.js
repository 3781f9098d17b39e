// A request follows its signal, so the signal's own listeners run before the fetch is rejected.
// @hosts browser
// @order fixed
const controller = new AbortController();
fetch('support/greeting.txt', { signal: controller.signal }).catch(({ name }) => console.log(name));
controller.signal.onabort = () => queueMicrotask(() => console.log('microtask of the listener'));
controller.abort();
queueMicrotask(() => console.log('microtask after abort()'));
