// crypto.subtle gives the standard's results. Node settles most from a task, and Chromium at once.
// @hosts node browser
// @order fixed
const { subtle } = crypto;
const block = new Uint8Array(16).fill(255);
const data = new TextEncoder().encode('a message of more than two blocks');
const hex = (buffer) => Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, '0')).join('');
const sorted = (object) => JSON.stringify(Object.entries(object).sort());

async function step(name, promise, show = () => '') {
  let when = 'later';
  const outcome = promise.then(show, (error) => error.name).finally(() => (when = 'at once'));
  for (let i = 0; i < 10; i++) await null;
  console.log(name, when, await outcome);
  return promise.catch(() => {});
}

(async () => {
  await step('digest', subtle.digest({ name: 'sha-384' }, data), hex);
  await step('unknown', subtle.digest('MD5', data));
  await step('text', subtle.digest('SHA-1', 'text'));
  const hmac = { name: 'HMAC', hash: 'SHA-256' };
  const mac = await step('import', subtle.importKey('raw', block, hmac, true, ['verify', 'sign']), (key) => key.usages + sorted(key.algorithm));
  const jwk = await step('export', subtle.exportKey('jwk', mac), sorted);
  await step('other hash', subtle.importKey('jwk', jwk, { ...hmac, hash: 'SHA-1' }, true, ['sign']));
  await step('no usage', subtle.importKey('jwk', jwk, hmac, true, []));
  const signature = await step('sign', subtle.sign('HMAC', mac, data), hex);
  for (const given of [signature, block]) await step('verify', subtle.verify('HMAC', mac, given, data), String);

  for (const mode of [
    { name: 'AES-CBC', iv: block },
    { name: 'AES-CTR', counter: block, length: 2 },
    { name: 'AES-GCM', iv: block, additionalData: data, tagLength: 96 },
  ]) {
    const key = await subtle.importKey('raw', block, mode, false, ['encrypt', 'decrypt']);
    const sealed = await step(mode.name, subtle.encrypt(mode, key, data), hex);
    await step('decrypt', subtle.decrypt(mode, key, sealed), hex);
    await step('cut', subtle.decrypt(mode, key, sealed.slice(1)), hex);
    await step('other key', subtle.encrypt(mode, mac, data));
    await step('kept', subtle.exportKey('raw', key));
  }
  const wrapper = await step('generate', subtle.generateKey({ name: 'AES-KW', length: 256 }, false, ['wrapKey', 'unwrapKey']), (key) => sorted(key.algorithm));
  const wrapped = await step('wrap', subtle.wrapKey('raw', mac, wrapper, 'AES-KW'), (buffer) => buffer.byteLength);
  console.log(hex(await subtle.exportKey('raw', await step('unwrap', subtle.unwrapKey('raw', wrapped, wrapper, 'AES-KW', hmac, true, ['sign'])))));

  for (const name of ['PBKDF2', 'HKDF']) {
    const secret = await subtle.importKey('raw', data, name, false, ['deriveBits', 'deriveKey']);
    const algorithm = { name, hash: 'SHA-512', salt: block, info: block, iterations: 3 };
    await step(name, subtle.deriveBits(algorithm, secret, 128), hex);
    await step('odd', subtle.deriveBits(algorithm, secret, 7));
    console.log(hex(await subtle.exportKey('raw', await step('key', subtle.deriveKey(algorithm, secret, hmac, true, ['sign'])))));
  }

  const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };
  for (const algorithm of [
    { name: 'RSASSA-PKCS1-v1_5', ...rsa },
    { name: 'RSA-PSS', saltLength: 32, ...rsa },
    { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' },
    { name: 'Ed25519' },
  ]) {
    const pair = await step(algorithm.name, subtle.generateKey(algorithm, true, ['sign', 'verify']), (keys) => sorted(keys.publicKey.algorithm));
    const copy = async (format, key) => subtle.importKey(format, await subtle.exportKey(format, key), algorithm, true, key.usages);
    const signer = await copy('jwk', await copy('pkcs8', pair.privateKey));
    let checker = await copy('jwk', await copy('spki', pair.publicKey));
    if (!algorithm.modulusLength) checker = await copy('raw', checker);
    const signed = await step('sign', subtle.sign(algorithm, signer, data), (buffer) => buffer.byteLength);
    for (const bytes of [data, block]) await step('verify', subtle.verify(algorithm, checker, signed, bytes), String);
    await step('public to sign', subtle.sign(algorithm, checker, data));
  }
})();
