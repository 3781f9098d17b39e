// What cannot be cloned or transferred throws a DataCloneError, and then nothing is detached.
// @hosts node browser
// @order fixed
const attempt = (action) => { try { action(); console.log('accepted'); } catch (error) { console.log(`${error.name}: ${error.message}`); } };
const { port1, port2 } = new MessageChannel();
for (const value of [function named() {}, Symbol('s'), Promise.resolve(), new WeakMap(), new Proxy({}, {}), new URL('http://a/'), port2]) {
  attempt(() => port1.postMessage({ value }));
}
const buffer = new ArrayBuffer(4);
for (const list of [[buffer, buffer], [port2, port2], [port1], [buffer, {}]]) attempt(() => port1.postMessage(0, list));
attempt(() => port1.postMessage(() => {}, [buffer]));
attempt(() => port1.postMessage({ get thrower() { throw new RangeError('from a getter'); } }, [buffer]));
console.log('length', buffer.byteLength);
const moved = structuredClone(buffer, { transfer: new Set([buffer]) });
console.log('length', buffer.byteLength, moved.byteLength);
attempt(() => port1.postMessage(0, [buffer]));
attempt(() => port1.postMessage(buffer));
