// The classes write raw numbers and bytes, keep identity across values, and ask their subclasses.
// @hosts node
// @order fixed
const v8 = require('v8');

class Writer extends v8.DefaultSerializer {
  _writeHostObject(view) {
    this.writeUint64(1, 2);
    this.writeDouble(-0.25);
    this.writeValue({ length: view.length });
  }
}
class Reader extends v8.DefaultDeserializer {
  _readHostObject() {
    return [this.readUint64(), this.readDouble(), this.readValue()];
  }
}
const view = new Uint8Array(3);
const moved = new ArrayBuffer(4);
const writer = new Writer();
writer.writeHeader();
writer.transferArrayBuffer(7, moved);
console.log(writer.writeValue({ view, moved }), writer.writeValue(view));
writer.writeUint32(300);
writer.writeRawBytes(new Uint16Array([0x6968]));
const bytes = writer.releaseBuffer();
console.log(bytes.toString('hex', 2), writer.releaseBuffer().length);

const reader = new Reader(bytes);
const arrived = new ArrayBuffer(1);
reader.readHeader();
reader.transferArrayBuffer(7, arrived);
const first = reader.readValue();
console.log(JSON.stringify(first.view), first.moved === arrived, reader.readValue() === first.view);
console.log(reader.readUint32(), String(reader.readRawBytes(2)));

const views = [Buffer.from('a'), new Float64Array([1.5]), new DataView(moved, 1, 2)];
console.log(v8.serialize(views).toString('hex', 2));
console.log(v8.deserialize(v8.serialize(views)).map((each) => each.constructor.name).join());
console.log(v8.deserialize(Buffer.from('ff0d6f2201614201075642000100' + '7b01', 'hex')).a[0]);

const hex = (text) => () => v8.deserialize(Buffer.from(text, 'hex'));
for (const attempt of [
  () => reader.readUint32(),
  () => reader.readRawBytes(1),
  () => v8.serialize(() => 1),
  () => v8.serialize(new SharedArrayBuffer(1)),
  () => v8.serialize({ get a() { throw new URIError('from a getter'); } }),
  () => v8.Serializer(),
  () => v8.deserialize('text'),
  hex(''),
  hex('ff7f30'),
  hex('ff0f6f7b01'),
  hex('ff0f5e00'),
  hex('ff0f41ffffffff0f'),
  hex('ff0f4201005657000100'),
]) {
  try {
    attempt();
  } catch ({ name, code, message }) {
    console.log(name, code, message);
  }
}
