// A source, a sink and a transformer may be left out, but may not be null.
// @hosts node browser
// @order fixed
for (const Class of [ReadableStream, WritableStream, TransformStream]) {
  console.log(new Class(undefined) instanceof Class);
  try {
    new Class(null);
  } catch ({ name }) {
    console.log(name);
  }
}
