// BigInt.asUintN and asIntN keep the low bits of any value.
// @hosts node browser
// @order fixed
for (const bits of [0, 1, 31, 32, 33, 64, 65, 128]) {
  const values = [0n, -1n, 2n ** 31n, -(2n ** 31n), 2n ** 63n, -(2n ** 64n) - 5n, 2n ** 130n - 1n];
  console.log(bits, values.map((value) => `${BigInt.asUintN(bits, value)}/${BigInt.asIntN(bits, value)}`).join(' '));
}
