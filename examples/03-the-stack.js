// Each call adds a frame with its own variables; objects live
// in the heap, where frames share them.
function addItem(cart, price) {
  cart.prices.push(price);
  console.log('added', price);
}

function sum(prices, index) {
  if (index === prices.length) return 0;
  return prices[index] + sum(prices, index + 1);
}

function shop() {
  const cart = { prices: [] };
  addItem(cart, 12);
  addItem(cart, 30);
  console.log('total', sum(cart.prices, 0));
}

shop();

// @hosts node node10 browser
// @order fixed
