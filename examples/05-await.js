// `await` takes a function off the stack; the rest of it is
// queued only when the promise settles.
function boil(litres) {
  return new Promise((resolve) => {
    setTimeout(() => {
      resolve(`${litres} l of hot water`);
      console.log('3: resolve() has queued the rest of makeTea');
    }, 50);
  });
}

async function makeTea(cups) {
  console.log('1: makeTea runs at once, as far as its await');
  const water = await boil(cups / 4);
  console.log('4: makeTea goes on, with', water);
}

makeTea(2);
console.log('2: the script goes on meanwhile');

// @hosts node node10 browser
// @order fixed
