// However many listeners a target has, one is known by its type, its callback and its phase.
// @hosts node browser
// @order fixed
const target = new AbortController().signal;
const heard = [];
const listeners = Array.from({ length: 40 }, (_, number) => () => heard.push(number));
const fire = (type) => { target.dispatchEvent(new Event(type)); console.log(type, heard.splice(0).join(' ')); };
for (const listener of [...listeners, ...listeners]) {
  target.addEventListener('a', listener);
  target.addEventListener('b', listener, { once: true });
}
target.addEventListener('a', listeners[30], { capture: true });
listeners.forEach((listener, number) => number % 3 || target.removeEventListener('a', listener));
target.removeEventListener('a', listeners[30], { capture: true });
fire('a');
fire('b');
for (const number of [39, 0, 1, 39]) for (const type of 'ab') target.addEventListener(type, listeners[number]);
fire('a');
fire('b');
