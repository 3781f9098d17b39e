// Random conditions take the same way as a plain evaluation of their tree, and a key is converted after the value.
// @hosts node browser
// @order fixed
let seed = 7;
const pick = (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
const VALUES = [0, 1, '', 'a', null, undefined, { p: 0 }, { p: 1 }, NaN];

// Each is [source, evaluate]. `v(i)` logs that it ran.
function expression(depth) {
  const kind = depth === 0 ? pick(['v', 'v', '?.']) : pick(['&&', '||', '&&', '||', '!', '??', '?:', ',', 'v']);
  if (kind === 'v' || kind === '?.') {
    const i = pick([0, 1, 2, 3]);
    return kind === 'v' ? [`v(${i})`, (v) => v(i)] : [`v(${i})?.p`, (v) => Object(v(i)).p];
  }
  const [[a, first], [b, second], [c, third]] = [0, 1, 2].map(() => expression(depth - 1));
  const choose = (test) => (v) => {
    const value = first(v);
    if (test(value)) return value;
    return second(v);
  };
  switch (kind) {
    case '!': return [`!${a}`, (v) => Boolean(first(v)) === false];
    case '&&': return [`(${a} && ${b})`, choose((value) => Boolean(value) === false)];
    case '||': return [`(${a} || ${b})`, choose(Boolean)];
    case '??': return [`(${a} ?? ${b})`, choose((value) => value != null)];
    case ',': return [`(${a}, ${b})`, choose(() => false)];
    default: return [`(${a} ? ${b} : ${c})`, (v) => [third, second][Number(Boolean(first(v)))](v)];
  }
}

const PLACES = [
  [(e) => `if (${e}) return true; else return false;`, Boolean],
  [(e) => `if (${e}) {} return 1;`, () => 1],
  [(e) => `while (${e}) return true; return false;`, Boolean],
  [(e) => `for (let i = 0; ${e}; i++) return true; return false;`, Boolean],
  [(e) => `for (let i = 0; i < 1; i++, ${e}); return 1;`, () => 1],
  [(e) => `let n = 0; do if (n++) return true; while (${e}); return false;`, Boolean],
  [(e) => `const { a = ${e} ? true : false } = {}; return a;`, Boolean],
  [(e) => `let a = 0; a ||= ${e}; if (!a) return a; return a;`, (value) => value],
  [(e) => `${e}; return 1;`, () => 1],
  [(e) => `return ${e};`, (value) => value],
];

let checked = 0;
for (let round = 0; round < 400; round++) {
  const [source, evaluate] = expression(pick([1, 2, 3, 3]));
  const [place, expected] = pick(PLACES);
  const compiled = new Function('v', place(source));
  for (let trial = 0; trial < 6; trial++, checked++) {
    const values = [0, 1, 2, 3].map(() => pick(VALUES));
    const logs = ['', ''];
    const reader = (side) => (i) => ((logs[side] += i), values[i]);
    const isSame = Object.is(compiled(reader(0)), expected(evaluate(reader(1))));
    if (!isSame || logs[0] !== logs[1]) console.log('differs:', place(source), logs.join());
  }
}
console.log('checked', checked);

const key = { toString: () => (console.log('key'), 'k') };
({})[key] = console.log('value');
const shadowed = (undefined) => undefined;
console.log(shadowed(1), typeof undefined);
for (const fail of [(a) => ((a && a.b) || a)(), (a) => a?.b.c(), () => undefined(), (a) => (a.b.c[a.key] = 1)]) {
  try {
    fail({ b: {}, key: 'k' });
  } catch (error) {
    console.log(error.message);
  }
}
