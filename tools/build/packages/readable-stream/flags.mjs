// A readable stream keeps its flags as bits behind accessors. A compiler inlines those; QuickJS
// makes a call for each. This turns them into plain properties with the same names.

const ACCESSORS = /ObjectDefineProperties\(ReadableState\.prototype, \{\s+objectMode:[^]*?\n\}\)/;

/** @param {string} bit "kNeedReadable" */
const nameOf = (bit) => bit[1].toLowerCase() + bit.slice(2);

/**
 * @param {string} owner
 * @param {string} bits "kReading | kSync"
 * @param {boolean} value
 */
function assign(owner, bits, value) {
  const targets = bits.split(' | ').map((bit) => `${owner}.${nameOf(bit)} = `);
  return `${targets.join('')}${value}`;
}

/** @param {string} text of readable.js */
export function withPlainFlags(text) {
  const all = [...text.matchAll(/^const (k\w+) = 1 << \d+$/gm)].map(([, bit]) => bit).join(' | ');
  const plain = text
    .replace(ACCESSORS, '')
    .replace(/^function makeBitMapDescriptor[^]*?\n\}/m, '')
    .replace(
      /this\.state = (.*)/,
      (_, bits) => `${assign('this', all, false)}; this.state |= ${bits}`,
    )
    .replace(/(\w+)\.state \|= (k\w+(?: \| k\w+)*)/g, (_, owner, bits) => assign(owner, bits, true))
    .replace(/(\w+)\.state &= ~(k\w+)/g, (_, owner, bit) => assign(owner, bit, false))
    .replace(/\(state\.state & (k\w+)\) !== 0/g, (_, bit) => `state.${nameOf(bit)}`)
    .replace(/\(state\.state & (k\w+)\) === 0/g, (_, bit) => `!state.${nameOf(bit)}`);
  if (/\.state\b|makeBitMap/.test(plain))
    throw new Error('readable.js uses its flags in a new way');
  return plain;
}
