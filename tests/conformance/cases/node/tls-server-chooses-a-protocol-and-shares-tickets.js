// ALPNCallback picks the protocol and the certificate; both ends derive the same secrets; ticket keys are shared.
// @hosts node
// @order fixed
const { once } = require('events');
const tls = require('tls');
const { localhost, root, server: identity } = require('./support/identities.json');
const withServer = require('./support/with-tls-server');

function meet(serverOptions, clientOptions, inspect, prepare) {
  return withServer({ ...identity, ...serverOptions }, undefined, async (address, server) => {
    const accepted = new Promise((resolve) => server.on('secureConnection', resolve));
    const client = tls.connect({ ...address, ...clientOptions });
    prepare?.(client, server);
    try {
      await once(client, 'secureConnect');
    } catch (error) {
      return console.log(error.code);
    }
    const peer = await accepted;
    inspect(client, peer, server);
    peer.resume().end();
    await once(client.resume(), 'close');
  });
}

async function main() {
  tls.setDefaultCACertificates([root.cert, Buffer.from(localhost.cert), root.cert]);
  console.log(tls.getCACertificates().length);

  function ALPNCallback(offer) {
    console.log(offer);
    this.setKeyCert(localhost);
    return offer.protocols[1];
  }
  for (const ALPNProtocols of [['a', 'b'], ['a']]) {
    await meet({ ALPNCallback }, { ALPNProtocols, servername: 'localhost' }, (client) =>
      console.log(client.alpnProtocol, client.getPeerCertificate().subject.CN),
    );
  }

  const logs = [[], []];
  const sigalgs = 'ECDSA+SHA256:RSA-PSS+SHA384';
  const compare = (client, peer) => {
    const key = (socket, context) => socket.exportKeyingMaterial(8, 'label', context).toString('hex');
    console.log(key(client) === key(peer), key(client) === key(peer, Buffer.of(1)), peer.getSharedSigalgs());
    console.log(peer.setMaxSendFragment(511), peer.setMaxSendFragment(512));
  };
  await meet({ sigalgs }, { sigalgs }, compare, (...ends) =>
    ends.forEach((end, i) => end.on('keylog', (line) => logs[i].push(`${line}`))),
  );
  console.log(logs[0].length, logs[0].sort().join() === logs[1].sort().join());

  const older = { maxVersion: 'TLSv1.2', ecdhCurve: 'P-256' };
  let session, ticketKeys;
  await meet(older, {}, (client, peer, server) => {
    [session, ticketKeys] = [client.getSession(), server.getTicketKeys()];
    console.log(client.getEphemeralKeyInfo(), peer.getEphemeralKeyInfo(), client.getTLSTicket().length > 0);
  });
  for (const keys of [{ ticketKeys }, {}]) {
    await meet({ ...older, ...keys }, { session }, (client) => console.log(client.isSessionReused()));
  }

  tls.setDefaultCACertificates([]);
  await meet({}, {}, () => console.log('trusted'));
}
main();
