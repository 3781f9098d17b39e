// The members of URL and of its iterators refuse another object, before they look at an argument.
// @hosts node
// @order fixed
'use strict';
function show(action) {
  try {
    console.log(action());
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}

for (const name of Object.keys(URL.prototype)) {
  const { set } = Object.getOwnPropertyDescriptor(URL.prototype, name);
  try {
    set?.call({}, 'no URL');
  } catch ({ message }) {
    console.log(name, message.split(' #')[0]);
  }
}
show(() => (new URL('a:b').origin = 'c'));
show(() => Object.keys(URL).sort());
show(() => URL.revokeObjectURL());

const iterators = Object.getPrototypeOf(new URLSearchParams().keys());
console.log(Object.getOwnPropertyNames(iterators));
show(() => iterators[Symbol.for('nodejs.util.inspect.custom')].call({}));
show(() => Reflect.get(Blob.prototype, 'size', {}));
show(() => Reflect.get(File.prototype, 'name', new Blob()));
