// An object that has lost its prototype is still shown with the name of its class.
// With showHidden, a URL is shown with the places of its parts.
// @hosts node
// @order fixed
const { format, inspect } = require('node:util');

class Point {
  x = 1;
}
for (const object of [new Point(), {}, Object.create(new Point()), new (class {})()]) {
  Object.setPrototypeOf(object, null);
  console.log(object, format('%s', object), Reflect.ownKeys(object), structuredClone(object));
}

for (const url of ['https://u:p@h:8080/p?q=r#h', 'a:b', 'file:///a', 'x:/.//p', 'ws://:p@h?#']) {
  const shown = inspect(new URL(url), { showHidden: true, breakLength: Infinity, compact: true });
  console.log(shown.split('URLContext')[1]);
}
