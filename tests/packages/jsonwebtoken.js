// jsonwebtoken: signs and verifies with each family of algorithms, and refuses bad tokens.
// @hosts node
// @order fixed
const { generateKeyPairSync } = require('crypto');
const jwt = require('jsonwebtoken');

const encodings = {
  publicKeyEncoding: { type: 'spki', format: 'pem' },
  privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
};
const secret = { privateKey: 'not a secret', publicKey: 'not a secret' };
const rsa = generateKeyPairSync('rsa', { modulusLength: 2048, ...encodings });
const ec = generateKeyPairSync('ec', { namedCurve: 'P-256', ...encodings });

for (const [algorithm, keys] of Object.entries({ HS256: secret, RS256: rsa, PS384: rsa, ES256: ec })) {
  const token = jwt.sign({ user: 'ada' }, keys.privateKey, { algorithm, expiresIn: '1h' });
  console.log(algorithm, jwt.verify(token, keys.publicKey).user);
  const [header, , signature] = token.split('.');
  const forged = [header, Buffer.from('{"user":"eve"}').toString('base64url'), signature].join('.');
  jwt.verify(forged, keys.publicKey, (error) => console.log(error.message));
}
console.log(jwt.sign({ iat: 1 }, secret.privateKey).slice(-12));
jwt.sign({}, secret.privateKey, { expiresIn: -1 }, (_, token) =>
  jwt.verify(token, secret.publicKey, (error) => console.log(error.name)),
);
