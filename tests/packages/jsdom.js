// jsdom: a page's scripts run in a vm context, whose globals are the window's properties.
// @hosts node
// @order fixed
const { JSDOM } = require('jsdom');

const { window } = new JSDOM(
  `<button onclick="add(++clicks)">Add</button>
  <script>
    var clicks = 0;
    function add(text) {
      document.body.append(Object.assign(document.createElement('p'), { textContent: text }));
    }
    addEventListener('error', (event) => (event.preventDefault(), add(event.message)));
    setTimeout(() => report(window === globalThis, window instanceof Window), 0);
  </script>
  <script>null.x;</script>`,
  { runScripts: 'dangerously' },
);

window.document.querySelector('button').click();
window.report = (...answers) => {
  const texts = [...window.document.querySelectorAll('p')].map((each) => each.textContent);
  console.log(answers.join(), window.clicks, texts.join('; '));
};
