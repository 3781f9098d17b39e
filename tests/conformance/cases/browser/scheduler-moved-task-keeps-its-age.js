// A task whose priority changes goes before the younger tasks of its new priority.
// @hosts browser
// @order fixed
const controller = new TaskController({ priority: 'background' });
scheduler.postTask(() => console.log('first'));
scheduler.postTask(() => console.log('second, moved'), { signal: controller.signal });
scheduler.postTask(() => console.log('third'));
scheduler.postTask(async () => {
  console.log('fourth, moved');
  scheduler.postTask(() => console.log('posted by the fourth'));
  const resumed = scheduler.yield();
  controller.setPriority('background');
  await resumed;
  console.log('fourth resumes');
}, { signal: controller.signal });
controller.setPriority('user-visible');
scheduler.postTask(() => {}, { priority: 'urgent' }).catch((error) => console.log(error.name));
