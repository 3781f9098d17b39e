// Error.prepareStackTrace is called once, when the stack is first read, with a call site for each frame.
// @hosts node
// @order fixed
const vm = require('vm');
const usual = Error.prepareStackTrace;
const early = new Error('early');
let calls = 0;
Error.prepareStackTrace = (error, sites) => (calls++, sites);
const late = new Error('late');
console.log(calls, Array.isArray(early.stack), late.stack === late.stack, calls);

const questions = ['getTypeName', 'getFunctionName', 'getMethodName', 'getLineNumber', 'getColumnNumber', 'getEnclosingLineNumber', 'getPromiseIndex', 'isToplevel', 'isConstructor', 'isEval', 'isNative', 'isAsync', 'isPromiseAll'];
function sites() { const holder = {}; Error.captureStackTrace(holder, sites); return holder.stack; }
const tools = { list: function inner() { return [0].map(() => eval('sites()'))[0]; } };
function Maker() { this.sites = tools.list(); }
const made = new Maker();
for (const site of made.sites.slice(0, 5)) {
  console.log(questions.map((name) => String(site[name]())).join(' '), site.getFileName() === __filename || site.getFileName());
}
console.log(made.sites[3].getThis() === tools, made.sites[3].getFunction() === tools.list);
console.log((function () { 'use strict'; return sites()[0].getFunction(); })());

Error.prepareStackTrace = (error) => `outer ${error.message}`;
console.log(vm.runInNewContext('new Error("a").stack'));
console.log(vm.runInNewContext('Error.prepareStackTrace = () => "inner"; new Error("b").stack'));
Error.prepareStackTrace = (error) => `${error.stack.split('\n')[0]} again`;
console.log(new Error('read').stack);
Error.prepareStackTrace = usual;

const count = () => new Error().stack?.split('\n').length;
for (const limit of [0, 1, -1, 'none']) { Error.stackTraceLimit = limit; console.log(count()); }
console.log(vm.runInNewContext('Error.stackTraceLimit'));
Error.stackTraceLimit = 10;
const renamed = Object.assign(new Error('old', { cause: 1 }), { message: 'new' });
console.log(renamed.stack.split('\n')[0], Object.getOwnPropertyNames(renamed), 'stack' in Error.prototype);
const absent = {};
Error.captureStackTrace(absent, function neverCalled() {});
console.log(absent.stack);
