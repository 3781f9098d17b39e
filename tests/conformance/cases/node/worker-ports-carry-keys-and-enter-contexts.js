// Keys and socket addresses are cloned, and only ordinary objects can be made uncloneable. A port
// that is moved to a context gives values of that context.
// @hosts node
// @order fixed
const crypto = require('crypto');
const { SocketAddress } = require('net');
const vm = require('vm');
const { markAsUncloneable, moveMessagePortToContext } = require('worker_threads');

function show(action) {
  try {
    console.log(action());
  } catch (error) {
    console.log(error.name, error.message);
  }
}

(async () => {
  const pair = crypto.generateKeyPairSync('ec', { namedCurve: 'P-256' });
  for (const key of [crypto.createSecretKey('secret'), pair.publicKey, pair.privateKey])
    show(() => `${structuredClone(key).type} ${structuredClone(key).equals(key)}`);
  const algorithm = { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' };
  const keys = await crypto.subtle.generateKey(algorithm, false, ['sign', 'verify']);
  const { privateKey } = structuredClone(keys);
  const signature = await crypto.subtle.sign(algorithm, privateKey, new Uint8Array(1));
  const isValid = await crypto.subtle.verify(algorithm, keys.publicKey, signature, new Uint8Array(1));
  console.log(isValid, privateKey.extractable, privateKey.usages, privateKey.algorithm);
  show(() => structuredClone(new SocketAddress({ address: '::1', family: 'ipv6', port: 5 })).toJSON());

  for (const value of [{}, [], new Map(), new Blob()]) {
    markAsUncloneable(value);
    show(() => structuredClone(value));
  }
  const handle = await require('fs/promises').open(__filename);
  show(() => structuredClone(handle));
  await handle.close();

  const { port1, port2 } = new MessageChannel();
  const context = vm.createContext({ log: console.log });
  context.port = moveMessagePortToContext(port1, context);
  function inside() {
    log(port instanceof Object, port.postMessage instanceof Function, typeof port.on);
    try {
      port.postMessage(Symbol('local'));
    } catch (error) {
      log(error instanceof Error, error.name);
    }
    port.onmessageerror = ({ data }) => log(data.code);
    port.onmessage = ({ data, ports }) => {
      log(data.list instanceof Array, data.reply === ports[0], data.reply instanceof Object);
      data.reply.postMessage('answer');
    };
    port.start();
  }
  vm.runInContext(`(${inside})()`, context);
  const answers = new MessageChannel();
  port2.postMessage(new Blob());
  port2.postMessage({ list: [], reply: answers.port2 }, [answers.port2]);
  answers.port1.once('message', (answer) => {
    console.log(answer);
    answers.port1.close();
    port2.close();
  });
})();
