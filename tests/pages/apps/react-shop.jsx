import { Suspense, lazy, useDeferredValue, useEffect, useRef, useState, useTransition } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, NavLink, Route, Routes, useLocation, useNavigate } from 'react-router';

const html = (selector) => document.querySelector(selector)?.innerHTML;
const Chart = lazy(() => new Promise((resolve) => setTimeout(resolve, 20, { default: Bars })));

function Bars() {
  useEffect(() => console.log(`chart ${html('main')}`), []);
  return (
    <svg viewBox="0 0 10 10" className="chart" style={{ width: 40, opacity: 0.5 }}>
      <rect strokeWidth={2} width="4" height="4" />
      <use xlinkHref="#bar" />
    </svg>
  );
}

function Confirm({ onClose }) {
  const button = useRef();
  useEffect(() => {
    button.current.focus();
    const onKey = ({ key }) => key === 'Escape' && onClose();
    document.addEventListener('keydown', onKey);
    return () => {
      document.removeEventListener('keydown', onKey);
      console.log(`closed, focus on ${document.activeElement.localName}`);
    };
  }, []);
  const dialog = (
    <div role="dialog">
      <button id="ok" ref={button} onFocus={() => console.log('dialog has the focus')}>
        ok
      </button>
    </div>
  );
  return createPortal(dialog, document.body);
}

function List() {
  const [items, setItems] = useState(['pear', 'apple', 'peach']);
  const [query, setQuery] = useState('');
  const [isAsking, setAsking] = useState(false);
  const deferred = useDeferredValue(query);
  useEffect(() => console.log(`"${query}" "${deferred}" ${html('ul')}`), [query, deferred, items]);
  function sort() {
    flushSync(() => setItems([...items].sort()));
    console.log(`sorted at once: ${document.querySelector('ul').innerText.split('\n')}`);
  }
  return (
    <section onClick={({ target }) => console.log(`section hears ${target.id}`)}>
      <input id="query" value={query} onChange={({ target }) => setQuery(target.value)} />
      <button id="sort" onClick={sort}>
        sort
      </button>
      <button id="ask" onClick={() => setAsking(true)}>
        ask
      </button>
      <ul>
        {items
          .filter((item) => item.startsWith(deferred))
          .map((item) => (
            <li key={item}>{item}</li>
          ))}
      </ul>
      {isAsking && <Confirm onClose={() => setAsking(false)} />}
    </section>
  );
}

function Order() {
  const [order, setOrder] = useState({ size: 'm', gift: false, pay: 'card', note: '' });
  const [isPending, startTransition] = useTransition();
  const navigate = useNavigate();
  const change = ({ target: { name, type, checked, value } }) =>
    setOrder({ ...order, [name]: type === 'checkbox' ? checked : value });
  useEffect(() => console.log(`order ${JSON.stringify(order)} ${isPending}`), [order, isPending]);
  function submit(event) {
    event.preventDefault();
    console.log(`submit ${new URLSearchParams(new FormData(event.target))}`);
    startTransition(() => navigate('/chart'));
  }
  return (
    <form onSubmit={submit} onInvalid={({ target }) => console.log(`invalid ${target.name}`)}>
      <select name="size" value={order.size} onChange={change}>
        <option value="s">small</option>
        <option value="m">medium</option>
      </select>
      <label id="gift">
        <input name="gift" type="checkbox" checked={order.gift} onChange={change} /> as a gift, please
      </label>
      {['card', 'cash'].map((pay) => (
        <input key={pay} id={pay} name="pay" type="radio" value={pay} checked={order.pay === pay} onChange={change} />
      ))}
      <textarea name="note" value={order.note} onChange={change} />
      <input name="count" type="number" defaultValue={2} min={1} />
      <input name="email" type="email" required autoFocus />
      <button id="send">send</button>
    </form>
  );
}

function App() {
  const { pathname } = useLocation();
  useEffect(() => console.log(`at ${pathname}: ${html('nav')}`), [pathname]);
  return (
    <>
      <nav>
        <NavLink id="order" to="/order">
          order
        </NavLink>
      </nav>
      <main>
        <Suspense fallback="loading">
          <Routes>
            <Route path="/order" element={<Order />} />
            <Route path="/chart" element={<Chart />} />
            <Route path="*" element={<List />} />
          </Routes>
        </Suspense>
      </main>
    </>
  );
}

history.replaceState(null, '', '/');
createRoot(document.querySelector('#app')).render(
  <BrowserRouter>
    <App />
  </BrowserRouter>,
);
