// TextDecoder holds back a split character, and atob() refuses what is not base64.
// @hosts node browser
// @order fixed
const decoder = new TextDecoder();
const pieces = [[0xef, 0xbb], [0xbf, 0xe4], [0xb8, 0xad, 0xe4]];
const texts = pieces.map((piece) => decoder.decode(new Uint8Array(piece), { stream: true }));
console.log(JSON.stringify([...texts, decoder.decode()]));
console.log(new TextDecoder('utf-16be').decode(new Uint8Array([0xfe, 0xff, 0, 97])));

const { read, written } = new TextEncoder().encodeInto('a😀😀', new Uint8Array(6));
console.log(read, written, btoa('é'), atob(' YW Jj'));
const strict = new TextDecoder('utf-8', { fatal: true });
for (const action of [() => atob('YQ='), () => btoa('中'), () => strict.decode(Uint8Array.of(255))]) {
  try {
    action();
  } catch (error) {
    console.log(error.name);
  }
}
