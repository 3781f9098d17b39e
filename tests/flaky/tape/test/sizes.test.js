const fs = require('node:fs');
const test = require('tape');
const { sizesOf } = require('../src/sizes');

const { size } = fs.statSync(__filename);

test('no files have no sizes', (t) => {
  t.plan(1);
  sizesOf([], (sizes) => t.deepEqual(sizes, []));
});

test('a missing file counts as empty', (t) => {
  sizesOf([__filename, 'missing.txt'], (sizes) => {
    t.equal(sizes[0] + sizes[1], size);
    t.end();
  });
});

// The sizes are in the order in which they arrive.
test('flaky: the sizes are in the order of the files', (t) => {
  t.plan(1);
  sizesOf([__filename, 'missing.txt'], (sizes) => t.deepEqual(sizes, [size, 0]));
});
