// A web stream that is made without arguments takes no option from Object.prototype.
// @hosts node
// @order fixed
const classes = [ReadableStream, WritableStream, TransformStream];
const read = [];
const names = ['type', 'size', 'highWaterMark', 'start', 'pull', 'write', 'transform'];
for (const name of names) {
  Object.defineProperty(Object.prototype, name, { get: () => void read.push(name), configurable: true });
}
const made = classes.map((Class) => new Class());
for (const name of names) delete Object.prototype[name];
console.log(made.length, read);
