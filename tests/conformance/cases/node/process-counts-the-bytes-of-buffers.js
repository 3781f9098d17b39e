// process.memoryUsage() counts the bytes of each ArrayBuffer once, wherever they have been moved.
// @hosts node
// @order fixed
const MB = 2 ** 20;
const start = process.memoryUsage().arrayBuffers;
const report = (step) => {
  const { arrayBuffers, external } = process.memoryUsage();
  console.log(step, Math.round((arrayBuffers - start) / MB), external >= 4 * MB);
};

const first = new ArrayBuffer(4 * MB);
report('an ArrayBuffer');
const second = Buffer.alloc(2 * MB);
report('a Buffer');
const moved = first.transfer();
report('transferred');
console.log(first.byteLength, second.length, moved.byteLength);
