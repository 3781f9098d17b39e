// The classes are left open: their subclasses rely on internals that Node's own types hide.
declare module 'readable-stream' {
  const Stream: (new (options?: object) => any) &
    Record<'Duplex' | 'PassThrough' | 'Readable' | 'Stream' | 'Transform' | 'Writable', any> &
    Record<
      | 'addAbortSignal'
      | 'compose'
      | 'destroy'
      | 'finished'
      | 'pipeline'
      | 'isDestroyed'
      | 'isReadable'
      | 'isWritable',
      (...args: any[]) => any
    > &
    Pick<
      typeof import('node:stream'),
      'getDefaultHighWaterMark' | 'setDefaultHighWaterMark' | 'promises'
    >;
  export = Stream;
}
