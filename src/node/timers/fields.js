'use strict';
// What inspection shows of a Timeout or an Immediate, whose fields are getters of the prototype.

/** @param {any} timer */
function fieldsOf(timer) {
  const prototype = Object.getPrototypeOf(timer);
  const { [timer.constructor.name]: Shown } = { [timer.constructor.name]: class {} };
  const fields = Object.getOwnPropertyNames(prototype).filter((name) => name.startsWith('_'));
  const values = Object.fromEntries(fields.map((name) => [name, timer[name]]));
  return Object.assign(new Shown(), values, timer);
}

module.exports = { fieldsOf };
