// A method of Headers refuses too few arguments, and the console shows the names as they were given.
// @hosts node
// @order fixed
const headers = new Headers([['X-Z', '1'], ['accept', '2'], ['x-z', '3']]);
for (const [method, ...args] of [['set', 'a'], ['append', 'a'], ['get'], ['has'], ['delete'], ['get', undefined], ['set', 'b', undefined]]) {
  try {
    console.log(method, headers[method](...args));
  } catch (error) {
    console.log(method, error.name);
  }
}
console.log(headers, headers.entries === headers[Symbol.iterator]);
