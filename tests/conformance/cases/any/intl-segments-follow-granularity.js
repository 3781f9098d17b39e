// Intl.Segmenter splits text into graphemes, words or sentences, and finds the one at an index.
// @hosts node browser
// @order fixed
const text = "Hi 👨‍👩‍👧, it's 3.5! Cafe\u0301?";
for (const granularity of ['grapheme', 'word', 'sentence']) {
  const segments = new Intl.Segmenter('en', { granularity }).segment(text);
  console.log([...segments].map((part) => part.segment + (part.isWordLike ? '*' : '')).join('|'));
  console.log(JSON.stringify([segments.containing(4), segments.containing(), segments.containing(99)]));
}
console.log([...new Intl.Segmenter().segment('中'.repeat(3000).slice(5))].length);
