// v8.serialize is a structured clone as bytes, in which a Buffer stays a Buffer.
// @hosts node
// @order fixed
const { deserialize, serialize } = require('node:v8');

const value = { map: new Map([[1n, new Set([undefined])]]), bytes: Buffer.from('ab'), plain: Uint8Array.of(1) };
value.self = value;
const bytes = serialize(value);
console.log(Buffer.isBuffer(bytes), deserialize(bytes));
for (const attempt of [
  () => serialize(() => {}),
  () => serialize(new SharedArrayBuffer(1)),
  () => deserialize(bytes.subarray(0, 9)),
  () => deserialize('text'),
]) {
  try { attempt(); } catch (error) { console.log(error.name); }
}
