// yield() inherits its task's priority through earlier yields, but not in code that awaits the task.
// @hosts browser
// @order timed
const probe = async (name) => {
  const other = scheduler.postTask(() => console.log(name + ': ordinary task'));
  await scheduler.yield();
  console.log(name + ': continuation');
  await other;
};
(async () => {
  await scheduler.postTask(async () => {
    await scheduler.yield();
    await probe('after a yield');
  }, { priority: 'background' });
  await scheduler.postTask(() => {}, { priority: 'background' });
  await probe('after the task');
})();
