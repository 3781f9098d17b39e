// A global that has never been read is a plain, writable value to whoever describes or redefines it.
// @hosts node
// @order fixed
for (const name of ['setInterval', 'structuredClone', 'URL', 'Intl', 'console']) {
  const { value, ...rest } = Object.getOwnPropertyDescriptor(globalThis, name);
  console.log(name, typeof value, rest);
}
Object.defineProperty(globalThis, 'TextEncoder', { value: 1 });
Object.defineProperty(globalThis, 'TextDecoder', { enumerable: true });
Object.defineProperty(globalThis, 'atob', { get: () => 2 });
for (const name of ['TextEncoder', 'TextDecoder', 'atob']) {
  const { value, get, ...rest } = Reflect.getOwnPropertyDescriptor(globalThis, name);
  console.log(name, typeof value, typeof get, rest);
}
