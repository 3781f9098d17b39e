// Logging sees into promises, proxies and iterators, and disturbs none of them.
// @hosts node
// @order fixed
const { format, inspect, types } = require('node:util');

const rejected = Promise.reject(3);
rejected.catch(() => {});
console.log(Promise.resolve(4), new Promise(() => {}), rejected);

const { proxy, revoke } = Proxy.revocable({ a: 1 }, { get: () => console.log('trapped') });
console.log(inspect(proxy, { showProxy: true }), types.isProxy(proxy));
revoke();
console.log(inspect(proxy));

const entries = new Map(Object.entries({ a: 1, b: 2 })).entries();
entries.next();
console.log(entries, new Set([1, 2]).values());
console.log(entries.next().value);

console.log(Object.assign([1, , 3], { '01': true }), Object.setPrototypeOf(new Map([[1, 2]]), null));
console.log(format('%s %s %d%%', Buffer.from('text'), new URL('http://localhost'), '5'), -0, 2n);
console.log(new URL('http://localhost/a?b=c'), Object.assign(Buffer.alloc(2), { extra: 1 }));
try {
  null.property;
} catch (error) {
  console.log(inspect(error).startsWith('TypeError: '));
}
