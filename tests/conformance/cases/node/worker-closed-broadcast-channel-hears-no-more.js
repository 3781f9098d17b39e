// A port that its own listener closes still gets the messages that waited; a BroadcastChannel does not.
// @hosts node
// @order fixed
const { port1, port2 } = new MessageChannel();
const [speaker, hearer] = [new BroadcastChannel('news'), new BroadcastChannel('news')];
for (const [name, target] of [['port', port2], ['broadcast', hearer]]) {
  target.onmessage = ({ data }) => {
    console.log(name, data);
    target.close();
  };
}
for (const source of [port1, speaker]) {
  source.postMessage(1);
  source.postMessage(2);
}
speaker.unref();
