// A broadcast names the page's origin; a port's message names none.
// @hosts browser
// @order fixed
const { port1, port2 } = new MessageChannel();
port1.onmessage = ({ origin }) => console.log('port', JSON.stringify(origin));
new BroadcastChannel('news').onmessage = ({ origin, source }) => {
  console.log('broadcast', origin === location.origin, source);
  port2.postMessage(0);
};
new BroadcastChannel('news').postMessage(0);
