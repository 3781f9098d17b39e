// The first frame after a rest comes anywhere within a refresh, so the second may pass tasks that are queued.
// @hosts browser
// @order racy
// @click button
document.body.appendChild(document.createElement('button')).onclick = () => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => console.log('message');
  port2.postMessage(0);
  requestAnimationFrame(() => {
    console.log('first frame');
    requestAnimationFrame(() => console.log('second frame'));
  });
};
