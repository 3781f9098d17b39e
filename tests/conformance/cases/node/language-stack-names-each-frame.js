// A frame has the name of its function and of its receiver's type, and the place of the call.
// @hosts node
// @order fixed
function show(run) {
  try { run(); } catch ({ stack }) {
    const lines = stack.replaceAll(__filename, 'FILE').split('\n');
    console.log(lines.slice(0, lines.findIndex((line) => line.includes('at show '))).join('\n'));
  }
}
function fail() { throw new Error('failed'); }
class Shape {
  constructor(then) { then?.(); }
  static make() { return new this(fail); }
  area() { fail(); }
  get size() { return fail(); }
  set size(value) { fail(); }
  #hidden() { fail(); }
  reveal() { this.#hidden(); }
  [Symbol.iterator]() { fail(); }
}
class Square extends Shape {}
class Failure extends TypeError { constructor() { super('own'); this.name = 'Failure'; } }
function Old() {}
Old.prototype.run = function () { fail(); };
Old.build = function () { fail(); };
const tools = { plain() { fail(); }, arrow: () => fail(), alias: fail, inner: {} };
tools.inner.late = function () { fail(); };
show(fail);
show(() => Square.make());
show(() => new Square().area());
show(() => new Shape().size);
show(() => { new Shape().size = 1; });
show(() => new Shape().reveal());
show(() => new (class Field { value = fail(); })());
show(() => { throw new Failure(); });
show(() => new Old().run());
show(() => Old.build());
show(() => tools.plain());
show(() => tools.arrow());
show(() => tools.alias());
show(() => tools['plain']());
show(() => tools.inner.late());
show(() => tools.plain.call(new Map()));
show(() => Reflect.apply(tools.plain, 'text', []));
show(() => tools.plain.bind([])());
show(() => [1].map(() => fail()));
show(() => new Map([[1, 2]]).forEach(fail));
show(() => JSON.parse('{'));
show(() => (function* steps() { fail(); })().next());
show(() => eval('1;\n  fail()'));
show(() => Function('f', 'f()')(fail));
show(() => { const wide = 'é😀'; wide.missing.x; });
show(() => tools
  .inner
  .missing
  .x);
show(() => fail(
  1,
  2,
));
show(() => { const { a } = tools.missing; });
show(() => { if (unknown) return; });
show(() => ({ unknown }));
show(() => `${tools.missing.x}`);
show(() => Shape());
show(() => new Map().get(1).set(2));
