// A read into what is no view is refused in the first job, and a second close() says why it fails.
// @hosts node
// @order fixed
const report = ({ code, message }) => console.log(code, message);

let controller;
const bytes = new ReadableStream({ type: 'bytes', start: (given) => void (controller = given) });
bytes.getReader({ mode: 'byob' }).read('text').catch(report);
Promise.resolve().then(() => console.log('the next job'));
try {
  controller.enqueue('text');
} catch (error) {
  report(error);
}

const sink = new WritableStream();
sink.close();
sink.close().catch(report);

console.log(new console.Console(process.stdout).log.name);
