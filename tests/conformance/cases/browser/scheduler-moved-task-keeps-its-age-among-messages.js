// A task that becomes user-visible goes after the older messages, and before the younger ones.
// @hosts browser
// @order fixed
onmessage = ({ data }) => console.log(data);
const controller = new TaskController({ priority: 'background' });
const post = (name) => scheduler.postTask(() => console.log(name), { signal: controller.signal });
post('oldest task');
postMessage('first message');
setTimeout(() => controller.setPriority('user-visible'));
postMessage('second message');
post('youngest task');
postMessage('third message');
