// A TransformStream takes its two sides along, so a list that also names one of them is refused.
// @hosts node
// @order fixed
for (const side of ['readable', 'writable']) {
  for (const isSideFirst of [false, true]) {
    const stream = new TransformStream();
    const list = isSideFirst ? [stream[side], stream] : [stream, stream[side]];
    try {
      structuredClone(list, { transfer: list });
      console.log('transferred');
    } catch (error) {
      console.log(side, error.name, error.code);
    }
  }
}
