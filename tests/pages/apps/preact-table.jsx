/** @jsxImportSource preact */
import { createContext, render } from 'preact';
import { createPortal } from 'preact/compat';
import { useContext, useLayoutEffect, useReducer, useState } from 'preact/hooks';

const Dispatch = createContext();
const markup = (selector) => document.querySelector(selector)?.innerHTML;

function reduce(rows, [action, name, count]) {
  if (action === 'reverse') return [...rows].reverse();
  return rows.map((row) => (row.name === name ? { name, count } : row));
}

function Row({ name, count }) {
  const dispatch = useContext(Dispatch);
  const [isEditing, setEditing] = useState(false);
  function save({ target }) {
    console.log(`change ${target.valueAsNumber}`);
    dispatch(['count', name, target.valueAsNumber]);
  }
  const field = <input type="number" ref={(input) => input?.focus()} onChange={save} onFocusOut={() => setEditing(false)} />;
  return (
    <tr>
      <th colSpan={2} title={name} draggable={false} aria-busy={isEditing}>
        {name}
      </th>
      <td id={name} style={{ paddingLeft: `${count}px` }} onClick={() => setEditing(true)} onDragStart={() => {}}>
        {isEditing ? field : count}
      </td>
    </tr>
  );
}

function App() {
  const [rows, dispatch] = useReducer(reduce, [
    { name: 'nuts', count: 1 },
    { name: 'bolts', count: 2 },
  ]);
  const total = rows.reduce((sum, row) => sum + row.count, 0);
  useLayoutEffect(() => console.log(`${markup('tbody')} ${markup('footer')}`));
  return (
    <Dispatch.Provider value={dispatch}>
      <table>
        <tbody>
          {rows.map((row) => (
            <Row key={row.name} {...row} />
          ))}
        </tbody>
      </table>
      <button id="reverse" onClick={() => dispatch(['reverse'])}>
        reverse
      </button>
      {createPortal(<progress max={20} value={total} />, document.querySelector('footer'))}
    </Dispatch.Provider>
  );
}

render(<App />, document.querySelector('#app'));
