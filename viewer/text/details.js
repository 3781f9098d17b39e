// What goes into the gaps of a step's sentence.
/** @import { Frame, Moment, Scene, Task, Value } from '../model/types' */
/** @import { Details, Phrase } from './language.js' */
import { isFileFrame, isScript } from '../model/hosts.js';
import { firstQueued, objectAt } from '../model/scene.js';
import { formatTime, shorten } from './format.js';
import { preferring, say } from './language.js';
import { nameLabel, nameSubject, nameVerb } from './names.js';

/** In characters. */
const MAX_VALUE_LENGTH = 40;
const MAX_OUTPUT_LENGTH = 70;
const MAX_MESSAGE_LENGTH = 200;

/**
 * @param {Frame | undefined} frame
 * @returns {Phrase | undefined}
 */
function nameFunction(frame) {
  if (!frame) return undefined;
  const { name, start } = frame;
  if (isFileFrame(frame)) return ['name.code', { name: start?.file.title ?? name }];
  if (name.startsWith('(') && start) return ['name.anonymous', { line: start.line }];
  return ['name.code', { name }];
}

/**
 * @param {Task | undefined} task
 * @returns {Phrase | undefined}
 */
function nameTask(task) {
  if (!task) return undefined;
  if (task.label.endsWith(' callback')) return ['name.labelled', { label: nameLabel(task.label) }];
  const key = isScript(task) ? 'name.script' : preferring(`name.${task.queue}`, 'name.callback');
  return [key, { label: nameLabel(task.label) }];
}

/**
 * @param {Scene} scene
 * @param {Value | undefined} value
 */
function nameValue(scene, value) {
  if (typeof value !== 'object') return shorten(value ?? '', MAX_VALUE_LENGTH);
  return `${objectAt(scene, value.ref)?.class ?? ''} #${value.ref}`;
}

/** @param {Moment} step */
function textOf({ error, event }) {
  if (error) return shorten(error.text ?? say('name.error'), MAX_MESSAGE_LENGTH);
  return shorten(
    event.text?.trim() ?? '',
    event.type === 'output' ? MAX_OUTPUT_LENGTH : MAX_MESSAGE_LENGTH,
  );
}

/**
 * @param {Scene} scene
 * @returns {Details}
 */
export function detailsOf(scene) {
  const { event, thread, task, stack, frame, call, sleep, access } = scene.step;
  const wait = scene.step.wait ?? task?.wait;
  const [before, after] = event.values ?? [];
  const worker = event.relayed ? stack?.task.wait?.worker : undefined;
  return {
    id: worker ?? event.id ?? thread.id,
    name: event.name ?? after?.[0] ?? task?.lateListener?.event.name,
    label: nameLabel(event.label ?? task?.label ?? wait?.event.label),
    event: wait?.event.detail?.split(' on ')[0],
    queue: task?.queue,
    call: (event.type === 'push' ? frame?.through : call)?.name,
    task: nameTask(task),
    function: nameFunction(frame ?? task?.callback ?? stack?.frame),
    caller: nameFunction((event.type === 'push' ? stack?.below : stack)?.frame),
    outer: nameLabel((event.type === 'start' ? task?.outer : stack?.task)?.label),
    next: nameTask(firstQueued(scene, 'task')),
    text: textOf(scene.step),
    before: nameValue(scene, before?.[1]),
    after: nameValue(scene, after?.[1]),
    subject: access && nameSubject(access.subject),
    verb: access && nameVerb(access.verb),
    value: access?.value,
    line: task?.lateListener?.position?.line,
    delay: formatTime(wait?.event.delay ?? 0),
    duration: formatTime(sleep ?? event.duration ?? 0),
    code: scene.recording.trace.exitCode ?? 0,
  };
}
