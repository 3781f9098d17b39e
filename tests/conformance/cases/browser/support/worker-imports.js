importScripts('worker-ready.js', 'worker-ready.js');
try { importScripts('absent.js'); } catch (error) { postMessage(error.name); }
fetch('greeting.txt').then((response) => response.text()).then((text) => {
  postMessage('fetched ' + text.trim());
  new Worker('worker-ready.js').onmessage = ({ data }) => postMessage('nested ' + data);
});
