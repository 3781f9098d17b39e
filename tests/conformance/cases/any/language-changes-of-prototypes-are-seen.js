// What was found on a prototype, or found on none, is looked for afresh once the chain changes.
// @hosts node browser
// @order fixed
'use strict';
class Top {}
class Middle extends Top {}
class Bottom extends Middle {}

function probe(step) {
  const seen = new Set();
  for (let i = 0; i < 4; i++) {
    const object = new Bottom();
    const before = object.x;
    try {
      object.a = i;
      object.x = 'own';
      object.b = i;
    } catch (error) {
      seen.add(error.name);
    }
    seen.add(`${before} ${object.x} ${Object.keys(object)}`);
    if (i === 2) Object.freeze(object);
    else delete object.a;
  }
  console.log(step, [...seen].join(' | '));
}

probe('absent');
Top.prototype.x = 'top';
probe('added');
Object.defineProperty(Middle.prototype, 'x', { get: () => 'getter', set() {}, configurable: true });
probe('shadowed');
Object.defineProperty(Middle.prototype, 'x', { value: 'fixed' });
probe('read-only');
delete Middle.prototype.x;
probe('deleted');
Object.setPrototypeOf(Middle.prototype, new Proxy({}, { get: () => 'proxy', set: () => true }));
probe('proxied');
Object.setPrototypeOf(Middle.prototype, Object.assign([], { x: 'array' }));
probe('array');
Object.setPrototypeOf(Middle.prototype, null);
probe('cut');

// A prototype that is freed may leave its address to the next.
const values = [];
for (let i = 0; i < 6; i++) values.push(Object.create(Object.create(i % 2 ? { y: i } : {})).y);
console.log(values.join());

const list = [];
console.log(list.z, list[3]);
Object.prototype.z = Object.prototype[3] = 'late';
const late = `${list.z} ${list[3]}`;
delete Object.prototype.z;
delete Object.prototype[3];
console.log(late, list.z, list[3]);
