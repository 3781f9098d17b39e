'use strict';
// Messages between processes with `serialization: 'advanced'`, as Node frames them: four bytes for
// the size, the highest first, and then the serialized value.

const { Buffer } = require('../modules/buffer');
const { DefaultDeserializer, DefaultSerializer } = require('./serializers');

const HEAD_SIZE = 4;
/** What a host object begins with. */
const IS_VIEW = 0;
const IS_PLAIN_COPY = 1;

class MessageSerializer extends DefaultSerializer {
  /** @param {object} object */
  _writeHostObject(object) {
    this.writeUint32(ArrayBuffer.isView(object) ? IS_VIEW : IS_PLAIN_COPY);
    if (ArrayBuffer.isView(object)) super._writeHostObject(object);
    else this.writeValue({ ...object });
  }
}

class MessageDeserializer extends DefaultDeserializer {
  _readHostObject() {
    return this.readUint32() === IS_VIEW ? super._readHostObject() : this.readValue();
  }
}

/** @param {unknown} message */
function encode(message) {
  const serializer = new MessageSerializer();
  serializer.writeRawBytes(Buffer.alloc(HEAD_SIZE));
  serializer.writeHeader();
  serializer.writeValue(message);
  const bytes = serializer.releaseBuffer();
  bytes.writeUInt32BE(bytes.length - HEAD_SIZE);
  return bytes;
}

/** Gives a function that takes each chunk of a stream, and returns the messages that it completes. */
function createDecoder() {
  /** @type {Buffer[]} */
  let chunks = [];
  let size = 0;
  let sizeNeeded = HEAD_SIZE;

  return (/** @type {Buffer} */ chunk) => {
    chunks.push(chunk);
    size += chunk.length;
    if (size < sizeNeeded) return [];

    const messages = [];
    let rest = Buffer.concat(chunks);
    for (;;) {
      sizeNeeded = HEAD_SIZE + (rest.length < HEAD_SIZE ? 0 : rest.readUInt32BE());
      if (rest.length < sizeNeeded) break;
      const deserializer = new MessageDeserializer(rest.subarray(HEAD_SIZE, sizeNeeded));
      deserializer.readHeader();
      messages.push(deserializer.readValue());
      rest = rest.subarray(sizeNeeded);
    }
    chunks = [rest];
    size = rest.length;
    return messages;
  };
}

module.exports = { createDecoder, encode };
