// The trace as docs/trace.md gives it, and what the viewer makes of it.

export type Value = string | { ref: number };
export type Binding = [name: string, value: Value];

export interface HeapObject {
  id: number;
  class: string;
  summary?: string;
  entries?: Binding[];
  more?: number;
}

/** The fields of every type of event. Those that are not optional are there if the type has them. */
export interface TraceEvent {
  type: string;
  time: number;
  id: number;
  name: string;
  text: string;
  queue: string;
  kind: string;
  frame: number;
  reason: string;
  stream: string;
  thread?: number;
  source?: number;
  line?: number;
  label?: string;
  detail?: string;
  delay?: number;
  due?: number;
  duration?: number;
  unref?: boolean;
  front?: boolean;
  markup?: boolean;
  resumed?: boolean;
  untraced?: boolean;
  thenSource?: number;
  thenLine?: number;
  cause?: number;
  wait?: number;
  heapUsed?: number;
  args?: Binding[];
  locals?: Binding[];
  objects?: HeapObject[];
}

export interface Trace {
  host: string;
  program: string;
  virtualTime?: boolean;
  events: TraceEvent[];
  ending: string;
  exitCode?: number;
}

export interface SourceFile {
  name: string;
  /** A page has one for each of its scripts. */
  pieces: { line: number; text: string }[];
  /** The whole of a page. */
  markup?: string;
}

export interface Position {
  file: SourceFile;
  line: number;
}

/** `at` and `until` are indexes of events. A span includes `at`, and not `until`. */
export interface Span {
  at: number;
  until: number;
}

/**
 * Whose work it is. A relay runs none of the program's code but leads to some, as the read between
 * opening a file and closing it does.
 */
export type Role = 'program' | 'relay' | 'host';

export interface Wait extends Span {
  role: Role;
  event: TraceEvent;
  position?: Position;
  references: { at: number; unref: boolean }[];
  lastTask?: Task;
  delayedAt?: number;
}

/** Its span is its stay in the queue. */
export interface Task extends Span {
  role: Role;
  id: number;
  queue: string;
  label: string;
  front: boolean;
  /** Why a promise job is needed: `adopt`, `follow` or `pass`. */
  reason?: string;
  position?: Position;
  cause?: Task;
  wait?: Wait;
  /** The task inside which it runs. */
  outer?: Task;
  /** It calls a function of the program, or prints. */
  isActive?: boolean;
  /** Its last callback throws, or is stopped. */
  isCutShort?: boolean;
  /** The first function that it calls, and when it last calls one on an empty stack. */
  callback?: Frame;
  lastCallbackAt?: number;
  delayed: boolean;
}

export interface Frame {
  id: number;
  name: string;
  args: Binding[];
  locals?: Binding[];
  resumed?: boolean;
  start?: Position;
  position?: Position;
  /** What it last called. */
  calling?: string;
  /** The built-in function that called it, such as `forEach`. */
  through?: string;
}

export interface Suspension extends Span {
  frame: Frame;
  reason: string;
}

/** The top of a stack: a function, or else the task itself. Never changed, so moments share it. */
export interface Stack {
  task: Task;
  frame?: Frame;
  below?: Stack;
  /** How many frames it has. */
  depth: number;
}

/** A thread just after one event. */
export interface Moment {
  at: number;
  event: TraceEvent;
  thread: Thread;
  stack?: Stack;
  phase?: string;
  heapUsed?: number;
  position?: Position;
  /** What the event is about. */
  task?: Task;
  wait?: Wait;
  frame?: Frame;
  /** The call that has this event as an effect. */
  call?: string;
  /** Of a phase: whether it runs a task of the program, and how long it sleeps first. */
  isBusy?: boolean;
  sleep?: number;
}

export interface Thread extends Span {
  id: number;
  moments: Moment[];
  queues: Map<string, Task[]>;
  waits: Wait[];
  suspensions: Suspension[];
  objects: Map<number, { at: number; object: HeapObject }[]>;
}

export interface Recording {
  trace: Trace;
  files: SourceFile[];
  threads: Thread[];
  /** One for each event. */
  moments: Moment[];
  outputs: Moment[];
}

/** All that the panels show: one thread, at one step. */
export interface Scene {
  recording: Recording;
  step: Moment;
  thread: Thread;
  /** The thread's last moment. It is `step`, unless another thread is being looked at. */
  moment: Moment;
  queues: Map<string, Task[]>;
  waits: Wait[];
  suspensions: Suspension[];
}
