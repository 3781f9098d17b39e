// The first line of `stack` has the name and message that the error has when it is first read.
// @hosts node
// @order fixed
const header = (error) => error.stack.split('\n')[0];
class Refusal extends Error {
  constructor() {
    super('no');
    this.name = 'Refusal';
  }
}
const error = Object.freeze(new Refusal());
console.log(header(error), header(structuredClone(error)));
const renamed = new Error('first');
renamed.message = 'second';
console.log(header(renamed));
renamed.message = 'third';
console.log(header(renamed));
renamed.stack = 'replaced';
console.log(renamed.stack, Object.keys(renamed).length);
