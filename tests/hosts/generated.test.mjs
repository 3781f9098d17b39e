import { test } from 'node:test';
import { checkSlice } from '../generated/slice.mjs';

test('generated programs run in an order of the real node', (t) => checkSlice(t, 'node', 24));
test('generated programs run in an order of the real node10', (t) => checkSlice(t, 'node10', 8));
