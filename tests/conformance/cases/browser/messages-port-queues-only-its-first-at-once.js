// A port queues a task for its first message only; the tasks for the others are queued when that one ends.
// @hosts browser
// @order timed
addEventListener('load', () => setTimeout(() => {
  const { port1, port2 } = new MessageChannel();
  port2.onmessage = ({ data }) => {
    console.log('message ' + data);
    setTimeout(() => console.log('timer of ' + data));
  };
  for (const n of [1, 2, 3]) port1.postMessage(n);
  setTimeout(() => console.log('timer'));
}, 50));
