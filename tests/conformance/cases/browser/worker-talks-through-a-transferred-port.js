// Two workers talk over a channel while the page has nothing to do, and answer by broadcast.
// @hosts browser
// @order fixed
const script = `onmessage = ({ data, ports: [port] }) => {
  port.onmessage = ({ data }) => data < 5 ? setTimeout(() => port.postMessage(data + 1)) : new BroadcastChannel('result').postMessage(data);
  if (data === 'begin') port.postMessage(0);
};`;
const url = URL.createObjectURL(new Blob([script]));
const { port1, port2 } = new MessageChannel();
new BroadcastChannel('result').onmessage = ({ data }) => console.log('reached', data);
new Worker(url).postMessage('begin', [port1]);
new Worker(url).postMessage('wait', { transfer: [port2] });
