// Lines that a console writes at once take one tick in all.
// @hosts node
// @order fixed
const { createHook } = require('node:async_hooks');
const { Writable } = require('node:stream');

let ticks = 0;
const hook = createHook({ init: (_, type) => void (type === 'TickObject' && ticks++) }).enable();
const quiet = new console.Console(new Writable({ write: (_chunk, _encoding, done) => done() }));
for (let i = 0; i < 100; i++) quiet.log(i);
hook.disable();
console.log(ticks);
