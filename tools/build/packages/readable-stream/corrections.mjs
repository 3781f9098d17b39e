// readable-stream 4 is Node 18's streams. These are the rules that have changed since, by file,
// where they lie too deep for a wrapper. A change that no longer fits fails the build.
// In a replacement, `$&` is the code that was found.

/** @typedef {{rule: string, changes: [before: string, after: string][]}} Correction */

/** @type {Correction} */
const anyView = {
  rule: 'a chunk may be any typed array, or a DataView',
  changes: [
    ['Stream._isUint8Array(chunk)', 'ArrayBuffer.isView(chunk)'],
    [`'Uint8Array']`, `'TypedArray', 'DataView']`],
  ],
};

/** @type {Correction[]} */
const readable = [
  anyView,
  {
    rule: 'a destroyed stream neither pauses nor resumes',
    changes: [
      ['Readable.prototype.pause = function () {', '$& if (this.destroyed) return this;'],
      ['Readable.prototype.resume = function () {', '$& if (this.destroyed) return this;'],
    ],
  },
  {
    rule: 'read() does not join buffers',
    changes: [
      [
        'if (state.flowing && state.length)',
        'if ((state.flowing || !state.decoder) && state.length)',
      ],
    ],
  },
  {
    rule: 'no tick is spent on reading ahead while a read is in progress',
    changes: [['if (!state.readingMore &&', '$& !state.reading &&']],
  },
  {
    rule: `only announcing 'readable' withdraws the need for it`,
    changes: [
      ['state.needReadable = state.length <=', 'state.needReadable ||= state.length <='],
      ['state.needReadable = !state.flowing', 'state.needReadable ||= !state.flowing'],
    ],
  },
  {
    rule: `'readable' for an end that nobody awaits is kept for the first listener`,
    changes: [
      [
        'if (state.sync) {',
        `if (state.sync && !state.flowing && !state.needReadable && !stream.listenerCount('readable')) {
           state.endUnannounced = true
         } else $&`,
      ],
      ['const nOrig = n', '$&; if (n !== 0) state.endUnannounced = false'],
      [
        'else if (!state.reading) { process.nextTick(nReadingNextTick, this) }',
        `else {
           if (state.endUnannounced) emitReadable(this)
           state.endUnannounced = false
           if (!state.reading) process.nextTick(nReadingNextTick, this)
         }`,
      ],
    ],
  },
  {
    rule: `one tick at a time waits to emit 'end'`,
    changes: [
      [
        'if (!state.endEmitted) { state.ended = true',
        'if (!state.endEmitted && !state.endScheduled) { state.ended = state.endScheduled = true',
      ],
      ['function endReadableNT(state, stream) {', '$& state.endScheduled = false;'],
    ],
  },
  {
    rule: 'an encoding set after the end decodes an unfinished character too',
    changes: [
      ['buffer.clear() if (content', 'if (this._readableState.ended) content += decoder.end(); $&'],
    ],
  },
  {
    rule: 'a write that throws within a pipe destroys the destination',
    changes: [
      [
        'const ret = dest.write(chunk)',
        'let ret; try { ret = dest.write(chunk) } catch (error) { dest.destroy(error) }',
      ],
    ],
  },
  {
    rule: 'a pipe that is undone no longer holds its source back',
    changes: [['&& (!dest._writableState || dest._writableState.needDrain)', '']],
  },
  {
    rule: 'wrap() takes every method',
    changes: [['let j = 1', 'let j = 0']],
  },
];

/** @type {Correction[]} */
const writable = [
  anyView,
  {
    rule: 'write() judges the buffer after the write, so one that finishes at once needs no drain',
    changes: [
      ['const ret = state.length < state.highWaterMark', ''],
      ['if (!ret) state.needDrain = true', ''],
      [
        'return ret &&',
        `const ret = state.length < state.highWaterMark || state.length === 0
         if (!ret) state.needDrain = true
         $&`,
      ],
    ],
  },
  {
    rule: 'a write of bytes that finishes at once, with no callback or drain to follow, takes no tick',
    changes: [
      [
        'if (state.afterWriteTickInfo !== null &&',
        `const drains = state.needDrain && state.length === 0
         if (cb === nop && (state.afterWritePending || !(drains || state.objectMode))) {
           state.pendingcb--
           finishMaybe(stream, state, true)
         } else if (cb === nop) {
           state.afterWritePending = true
           process.nextTick(afterWrite, stream, state, 1, cb)
         } else $&`,
      ],
      ['process.nextTick(afterWriteTick,', 'state.afterWritePending = true; $&'],
      ['function afterWrite(stream, state, count, cb) {', '$& state.afterWritePending = false;'],
    ],
  },
  {
    rule: `'finish' comes a tick after the last write's callback`,
    changes: [
      [
        'errorBuffer(state) } finishMaybe(stream, state)',
        'errorBuffer(state) } finishMaybe(stream, state, true)',
      ],
    ],
  },
  {
    rule: 'callbacks are given null for success, and at once the error of a failed stream',
    changes: [
      ['state.pendingcb-- cb()', 'state.pendingcb--; cb(null)'],
      ['onfinishCallbacks[i]()', 'onfinishCallbacks[i](null)'],
      [
        'if (err || state.finished) { process.nextTick(cb, err)',
        'if (err || state.errored || state.finished) { process.nextTick(cb, err ?? state.errored)',
      ],
    ],
  },
  {
    rule: 'objects are written with no default encoding',
    changes: [
      [
        'cb = encoding encoding = state.defaultEncoding',
        'cb = encoding; encoding = state.objectMode ? null : state.defaultEncoding',
      ],
      ['if (!encoding) encoding = state.defaultEncoding', 'if (state.objectMode); else $&'],
    ],
  },
];

/** @type {Correction[]} */
const pipeline = [
  {
    rule: `an 'error' or an early 'close' does not count as a stream that has finished`,
    changes: [
      [
        `'ERR_STREAM_PREMATURE_CLOSE') { finish(err)`,
        `'ERR_STREAM_PREMATURE_CLOSE') { finishImpl(err, false)`,
      ],
      ['pipe(ret, stream, finish, {', '$& fail: (err) => finishImpl(err, false),'],
      ['function pipe(src, dst, finish, {', '$& fail,'],
      ['finish(new ERR_STREAM_PREMATURE_CLOSE())', 'fail(new ERR_STREAM_PREMATURE_CLOSE())'],
    ],
  },
  {
    rule: 'an abort keeps its reason, and gives way to a real error',
    changes: [
      ['new AbortError()', 'new AbortError(undefined, { cause: outerSignal?.reason })'],
      ['(!error ||', `$& error.name === 'AbortError' ||`],
    ],
  },
  {
    rule: 'a stream that has closed cannot be piped to',
    changes: [
      ['ERR_STREAM_DESTROYED,', '$& ERR_STREAM_UNABLE_TO_PIPE,'],
      [
        'const isLastStream = i === streams.length - 1',
        `$&
         if (isNodeStream(stream) && (streams[i + 1]?.closed || streams[i + 1]?.destroyed)) {
           throw new ERR_STREAM_UNABLE_TO_PIPE()
         }`,
      ],
    ],
  },
];

/** @type {Record<string, Correction[]>} */
export const corrections = {
  readable,
  writable,
  pipeline,
  destroy: [
    {
      rule: 'a stream starts in the tick in which it is constructed',
      changes: [['process.nextTick(emitConstructNT, stream)', 'emitConstructNT(stream)']],
    },
  ],
  'end-of-stream': [
    {
      rule: `following a web stream needs Node's own, so it is refused by name`,
      changes: [
        [
          'return eosWeb(stream, options, callback)',
          `throw new codes.ERR_NOT_SUPPORTED('stream.finished on a web stream')`,
        ],
      ],
    },
    {
      rule: 'a writable has not finished while callbacks are to come',
      changes: [['(writableFinished || isWritable(stream) === false)', '$& && !wState?.pendingcb']],
    },
    {
      rule: 'an outcome that is known at once waits for its tick, whatever the stream emits first',
      changes: [
        ['process.nextTick(onclose', 'reportOnTick(onclose'],
        [
          'if (closed) {',
          `const reportOnTick = (report) => {
             const reported = callback
             callback = (...outcome) => {
               process.nextTick(() => cleanedUp || reported.apply(stream, outcome))
             }
             report()
             callback = nop
           }
           let cleanedUp = false
           $&`,
        ],
        ['const cleanup = () => {', '$& cleanedUp = true;'],
        ['options.signal && !closed', 'options.signal && callback !== nop'],
      ],
    },
  ],
  transform: [
    {
      rule: 'a transform that has ended its output takes its next chunk a tick later',
      changes: [['this.push(val) }', '$& if (rState.ended) process.nextTick(callback); else']],
    },
  ],
  duplexify: [
    {
      rule: 'Blob is looked for when it is needed',
      changes: [[`typeof Blob !== 'undefined'`, `'Blob' in globalThis`]],
    },
  ],
};
