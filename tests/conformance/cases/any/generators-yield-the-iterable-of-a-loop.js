// A generator may suspend while it evaluates what a for-of loop iterates, and may be closed there.
// @hosts node browser
// @order fixed
function* visit() {
  try {
    rows: for (const [name, value]
      of yield 'rows') {
      if (!value) continue rows;
      console.log(name);
    }
  } finally {
    console.log('closed');
  }
}
const fed = visit();
console.log(fed.next().value);
fed.next([['skipped', 0], ['kept', 1]]);
const abandoned = visit();
abandoned.next();
abandoned.return();
console.log(String(visit));
