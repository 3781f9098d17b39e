// A SourceMap gives the last entry at or before a place, in a plain map and in one of sections.
// @hosts node
// @order fixed
const { SourceMap } = require('node:module');

const payload = { version: 3, sources: ['a.ts', 'b.ts'], names: ['n'], mappings: 'EAAA,IAACA;;gBCgBD,FAAA;' };
const map = new SourceMap(payload, { lineLengths: [9, 0, 20] });
for (const place of [[0, 0], [0, 2], [0, 5], [0, 6], [1, 0], [2, 15], [2, 16], [9, 9]]) {
  console.log(JSON.stringify([map.findEntry(...place), map.findOrigin(place[0] + 1, place[1] + 1)]));
}
console.log(map.payload, map.payload.sources === payload.sources, map.lineLengths);

const sections = [0, 5].map((line) => ({ offset: { line, column: 0 }, map: payload }));
console.log(new SourceMap({ version: 3, sections }).findEntry(7, 30));

for (const attempt of [() => new SourceMap(), () => process.setSourceMapsEnabled('yes')]) {
  try {
    attempt();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
