import { Component, Suspense, use, useActionState, useEffect, useOptimistic, useState } from 'react';
import { useFormStatus } from 'react-dom';
import { hydrateRoot } from 'react-dom/client';

const text = (selector) => document.querySelector(selector).textContent;
const later = (value) => new Promise((resolve) => setTimeout(resolve, 60, value));

function Send() {
  const { pending, data } = useFormStatus();
  useEffect(() => console.log(`pending ${pending} ${data ? [...data] : ''}`), [pending]);
  return (
    <button id="send" name="kind" value="note" disabled={pending}>
      send
    </button>
  );
}

function Notes() {
  const [notes, save] = useActionState(async (old, form) => {
    addShown(`${form.get('note')}…`);
    return [...old, await later(form.get('note'))];
  }, []);
  const [shown, addShown] = useOptimistic(notes, (old, note) => [...old, note]);
  useEffect(() => {
    const field = document.querySelector('#note').value;
    console.log(`shown "${text('output')}", field "${field}", title "${document.title}"`);
  }, [shown.join()]);
  return (
    <form action={save}>
      {notes.length > 0 && <title>{`${notes.length} saved`}</title>}
      <input id="note" name="note" />
      <Send />
      <output>{shown.join()}</output>
    </form>
  );
}

class Boundary extends Component {
  state = {};
  static getDerivedStateFromError = (error) => ({ error });
  render() {
    return this.state.error ? <Shown text={this.state.error.message} /> : this.props.children;
  }
}

function Shown({ text: label }) {
  useEffect(() => console.log(`shows ${label}`), [label]);
  return <b>{label}</b>;
}

const Price = ({ promise }) => <Shown text={use(promise)} />;

function Prices() {
  const [promise, setPromise] = useState();
  const fail = () => setPromise(later().then(() => Promise.reject(new Error('no price'))));
  return (
    <div>
      <button id="load" onClick={() => setPromise(later('5 euros'))}>
        load
      </button>
      <button id="fail" onClick={fail}>
        fail
      </button>
      <Boundary>
        {promise && (
          <Suspense fallback={<Shown text="loading" />}>
            <Price promise={promise} />
          </Suspense>
        )}
      </Boundary>
    </div>
  );
}

const served = document.querySelector('#load');
function App() {
  const [hasForm, setHasForm] = useState(false);
  useEffect(() => {
    console.log(`hydrated in place: ${served === document.querySelector('#load')}`);
    setHasForm(true);
  }, []);
  return [<Prices key="prices" />, hasForm && <Notes key="notes" />];
}

hydrateRoot(document.querySelector('#app'), <App />, {
  onCaughtError: (error) => console.log(`caught ${error.message}`),
  onRecoverableError: (error) => console.log(`recovered from ${error.message}`),
});
