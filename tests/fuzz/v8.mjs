// V8's wire format: any bytes give a value or an error, and what was read survives another trip.
import assert from 'node:assert';
import { deserialize, serialize } from 'node:v8';

globalThis.check = (bytes) => {
  let value;
  try {
    value = deserialize(bytes);
  } catch (error) {
    assert.ok(error instanceof Error);
    return;
  }
  // Reading may bring a value to its usual form, as it does a number that is held as a double.
  const usual = serialize(deserialize(serialize(value)));
  assert.ok(serialize(deserialize(usual)).equals(usual));
};
