// A block list keeps each address once, lists its rules by kind, and adds all of a list or none.
// @hosts node
// @order fixed
const { BlockList, SocketAddress } = require('net');

const list = new BlockList();
list.addAddresses(['1.1.1.1', new SocketAddress({ address: '1.1.1.2' })]);
list.addAddress('1.1.1.1');
list.addRange('2.0.0.1', '2.0.0.9');
list.addCIDRs(['::1/128', '10.0.0.0/8']);
list.addSubnet('3.0.0.0', 8);
console.log(list, list.size, list.check('10.2.3.4'), list.check('2.0.0.5'));

list.removeAddress('::ffff:1.1.1.2', 'ipv6');
list.removeCIDR('10.0.0.0/8');
list.removeRange('2.0.0.1', '2.0.0.9');
list.removeSubnet('3.0.0.0', 8);
console.log(list.rules, list.check('10.2.3.4'), list.check('2.0.0.5'), list.check('1.1.1.1'));

for (const call of [
  () => list.addCIDR('1.1.1.1'),
  () => list.addCIDR('1.1.1.1/x'),
  () => list.addCIDR('1.1.1.1/33'),
  () => list.addCIDRs(['4.0.0.0/8', 1]),
  () => list.addAddresses(['5.0.0.1', 1]),
  () => list.addRange('1.1.1.1'),
  () => list.addSubnet(),
]) {
  try {
    call();
  } catch (error) {
    console.log(error.code, error.message);
  }
}
console.log(list.size, BlockList.PRIVATE_RANGES);
