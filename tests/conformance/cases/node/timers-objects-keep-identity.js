// A callback's `this` is the object that setTimeout or setImmediate returned, however little the script kept of it.
// @hosts node
// @order fixed
const names = new WeakMap();
class Stamp extends (function (object) { return object; }) {
  #stamp;
  static isOn = (object) => #stamp in object;
}
const weakly = {};
const marks = {
  none() {},
  property(object) { object.note = 1; },
  symbol(object) { object[Symbol.for('note')] = 1; },
  private(object) { new Stamp(object); },
  prototype(object) { Object.setPrototypeOf(object, Object.create(Object.getPrototypeOf(object), { heir: { value: true } })); },
  closed(object) { Object.preventExtensions(object); },
  key(object) { names.set(object, 'key'); },
  reference(object) { weakly[object.constructor.name] = new WeakRef(object); },
};
const marksOn = (object) => [
  object.note && 'property',
  object[Symbol.for('note')] && 'symbol',
  Stamp.isOn(object) && 'private',
  object.heir && 'prototype',
  !Object.isExtensible(object) && 'closed',
  names.get(object),
  weakly[object.constructor.name].deref() === object && 'reference',
].filter(Boolean).join() || 'none';

function tryAll(schedule, then) {
  for (const [name, mark] of Object.entries(marks)) {
    mark(schedule(function () { console.log(`${this.constructor.name} marked ${name}: ${marksOn(this)}`); }));
    schedule(function () { if (marksOn(this) !== 'none') console.log('a mark has spread'); });
  }
  schedule(then);
}

function intervals() {
  const seen = new WeakSet();
  let runs = 0;
  setInterval(function () {
    console.log(`run ${++runs}: seen before ${seen.has(this)}, referenced ${this.hasRef()}`);
    seen.add(this);
    setTimeout(() => {}, 1e6).unref();
    if (runs === 3) clearInterval(this);
  }, 1);
  const id = +setTimeout(() => console.log('cleared by its id, and fired'), 1);
  setTimeout(() => {}, 1);
  clearTimeout(id);
}

tryAll(setImmediate, () => tryAll((callback) => setTimeout(callback, 1), intervals));
