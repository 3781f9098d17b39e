// rejectionhandled takes its place among the tasks when the handler is added.
// @hosts browser
// @order fixed
const promise = Promise.reject(new Error('late'));
onrejectionhandled = () => console.log('rejectionhandled');
onunhandledrejection = (event) => {
  event.preventDefault();
  setTimeout(() => {
    setTimeout(() => console.log('timer before'));
    promise.catch(() => console.log('caught'));
    setTimeout(() => console.log('timer after'));
  });
};
