// A context has a console that prints nothing, unless its object has one. A script's methods need a
// script.
// @hosts node
// @order fixed
const vm = require('vm');

const sandbox = {};
console.log(vm.runInNewContext('console.log("unheard"); Object.keys(this).length', sandbox), sandbox);
vm.runInNewContext('console.log("heard")', { console });
for (const call of [
  () => vm.Script.prototype.runInThisContext.call('text'),
  () => vm.createContext({}, { importModuleDynamically: 1 }),
]) {
  try {
    call();
  } catch (error) {
    console.log(error.name, error.message);
  }
}
