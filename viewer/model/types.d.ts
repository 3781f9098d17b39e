// The trace as docs/trace.md gives it, and what the viewer makes of it.

export type Value = string | { ref: number };
export type Binding = [name: string, value: Value];

/** What a call goes to, unless that is the program's own code. */
export type Callee = 'builtIn' | 'resolver' | 'package';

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
  calledBack?: boolean;
  callee?: Callee;
  relayed?: boolean;
  fatal?: boolean;
  host?: string;
  kept?: number;
  removed?: number;
  values?: [before: Binding, after: Binding];
  thenSource?: number;
  thenLine?: number;
  cause?: number;
  wait?: number;
  heapUsed?: number;
  args?: Binding[];
  locals?: Binding[];
  objects?: HeapObject[];
}

/** As docs/explore.md gives it. */
export interface Race {
  subject: string;
  summary: string;
  passing: { steps: Access[] };
  failing: { steps: Access[] };
}

export interface Access {
  access: 'read' | 'write';
  verb: string;
  subject: string;
  value?: string;
  file?: string;
  line?: number;
  actor: number;
  task: string;
  time: number;
  conflict?: boolean;
}

export interface Trace {
  host: string;
  program: string;
  virtualTime?: boolean;
  race?: Race;
  events: TraceEvent[];
  ending: string;
  exitCode?: number;
}

export interface SourceFile {
  name: string;
  /** As much of the end of its name as tells it from the other files. */
  title: string;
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
  /** The worker that it waits for. */
  worker?: number;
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
  /** It calls a function of the program, prints, or changes the document. */
  isActive?: boolean;
  /** Its last callback throws, or is stopped. */
  isCutShort?: boolean;
  changesDocument?: boolean;
  /** It emits an event for which the program adds a listener only at this later moment. */
  lateListener?: Moment;
  /** The first function that it calls, and when it last calls one on an empty stack. */
  callback?: Frame;
  lastCallbackAt?: number;
  delayed: boolean;
}

export interface Call {
  name: string;
  callee?: Callee;
  line?: number;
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
  calling?: Call;
  /** The call that has called it back, such as `forEach`. */
  through?: Call;
  /** The variables outside it that it has set. */
  assigned?: Binding[];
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
  call?: Call;
  /** The thread's latest position, which is this moment's if it has one. */
  lastPosition?: Position;
  /** The `uncaught` event of which this moment is a part, as the printing of its report is. */
  error?: TraceEvent;
  /** The task that ends here has left a rejection unhandled, of which the program dies. */
  leavesFatalRejection?: boolean;
  /** The browser draws what has changed in the document. */
  paints?: boolean;
  /** Of the race's failing order. */
  access?: Access;
  /** Of a phase: whether it runs a task of the program, and how long it sleeps first. */
  isBusy?: boolean;
  sleep?: number;
}

export interface Thread extends Span {
  id: number;
  host: string;
  isServer?: boolean;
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
  /** The changes of a page's document, and the moments at which it is drawn. */
  changes: Moment[];
  paints: Moment[];
  /** For each uncaught error, where it is thrown, or else where it is reported. */
  errors: Moment[];
  /** The steps of the race's failing order. */
  accesses: Moment[];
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
