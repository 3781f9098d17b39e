// TextDecoder knows the legacy encodings by all their labels, in one piece or in several.
// @hosts node browser
// @order fixed
const samples = {
  latin2: [0xb1, 0xe8],
  ISO88595: [0xb0, 0xd1],
  'koi8-ru': [0xae, 0xbe, 0xc1],
  'x-cp1251': [0xc0, 0x88],
  'tis-620': [0xa1, 0xdb],
  mac: [0xa5, 0xf0],
  'windows-1253': [0xaa, 0xc1],
  latin1: [0x80, 0xe9],
  'x-user-defined': [0x41, 0x80],
  gb2312: [0xb0, 0xa1, 0x90, 0x30, 0x81, 0x30],
  sjis: [0x82, 0xa0, 0xb1],
  'euc-kr': [0xb0, 0xa1, 0xb0],
  big5: [0xa4, 0x40],
  csiso2022jp: [0x1b, 0x24, 0x42, 0x24, 0x22, 0x1b, 0x28, 0x42, 0x41],
};
for (const [label, bytes] of Object.entries(samples)) {
  const decoder = new TextDecoder(label);
  const whole = decoder.decode(Uint8Array.from(bytes));
  const pieces = bytes.map((byte) => decoder.decode(Uint8Array.of(byte), { stream: true }));
  console.log(decoder.encoding, escape(whole), whole === pieces.join('') + decoder.decode());
  try {
    new TextDecoder(label, { fatal: true }).decode(Uint8Array.from(bytes));
  } catch ({ name }) {
    console.log(name);
  }
}
console.log(Object.keys(TextDecoder.prototype).sort().join(), `${new TextEncoder()}`);
