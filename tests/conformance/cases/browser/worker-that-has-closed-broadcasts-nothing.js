// After close(), the rest of a worker's task can still post to its page, but not broadcast.
// @hosts browser
// @order timed
const script = `
  const channel = new BroadcastChannel('news');
  channel.postMessage('open at ' + (location.origin === origin));
  setTimeout(() => {
    close();
    channel.postMessage('closed');
    postMessage('own message');
  }, 100);`;
new BroadcastChannel('news').onmessage = ({ data }) => console.log(data);
new Worker(URL.createObjectURL(new Blob([script]))).onmessage = ({ data }) => console.log(data);
