'use strict';
// Each function of `fs` is written once, as a plan: one step, or a generator that yields plans and
// is given their results. This runs a plan in any of the three forms.

const { validateFunction } = require('../../agent/validate');
const { apis, BLOCKING, CALLBACK, PROMISE } = require('./fs_binding');

/** @typedef {import('./fs_binding').Call} Call */
/** @typedef {import('./fs_binding').Callback} Callback */
/** @typedef {{call: Call, args: unknown[], convert?: (result: any) => unknown}} Step */
/** @typedef {Generator<any, any, any>} Steps */
/** @typedef {Step | Steps} Plan */
/** @typedef {(...args: any[]) => Plan} Planner It checks the arguments, and throws at once. */

/**
 * @param {Call} call
 * @param {unknown[]} args
 * @param {Step['convert']} [convert]
 * @returns {Step}
 */
function step(call, args, convert) {
  return { call, args, convert };
}

/**
 * @param {number} purpose
 * @param {Plan} plan
 * @returns {any}
 */
function runNow(purpose, plan) {
  if ('call' in plan) {
    const result = plan.call(purpose, undefined, plan.args);
    return plan.convert ? plan.convert(result) : result;
  }
  for (let state = plan.next(); ;) {
    if (state.done) return state.value;
    let result;
    try {
      result = runNow(purpose, state.value);
    } catch (error) {
      state = plan.throw(error);
      continue;
    }
    state = plan.next(result);
  }
}

/**
 * Calls back with what `produce` returns or throws. What the callback throws is not caught.
 * @param {Callback} callback
 * @param {(input: any) => unknown} produce
 * @param {unknown} input
 */
function callBackWith(callback, produce, input) {
  let result;
  try {
    result = produce(input);
  } catch (error) {
    return callback(error);
  }
  return result === undefined ? callback(null) : callback(null, result);
}

/**
 * @param {number} purpose
 * @param {Plan} plan
 * @param {Callback} callback
 */
function runLater(purpose, plan, callback) {
  if (!('call' in plan)) return followSteps(purpose, plan, callback);
  const { call, args, convert } = plan;
  /** @type {Callback} */
  const done = convert
    ? (error, result) => (error ? callback(error) : callBackWith(callback, convert, result))
    : callback;
  call(purpose, done, args);
}

/**
 * @param {number} purpose
 * @param {Steps} plan
 * @param {Callback} callback
 */
function followSteps(purpose, plan, callback) {
  /** @type {Callback} */
  const follow = (error, state) => {
    if (error) callback(error);
    else if (!state.done) runLater(purpose, state.value, resume);
    else if (state.value === undefined) callback(null);
    else callback(null, state.value);
  };
  /** @type {Callback} */
  const resume = (error, result) => {
    callBackWith(follow, () => (error ? plan.throw(error) : plan.next(result)), undefined);
  };
  resume(null);
}

/**
 * @param {number} purpose
 * @param {Plan} plan
 * @returns {Promise<any>}
 */
function runPromised(purpose, plan) {
  return new Promise((resolve, reject) => {
    runLater(purpose, plan, (error, result) => (error ? reject(error) : resolve(result)));
  });
}

/**
 * The error of a system call is made in a task of its own, so its stack names nobody. This gives it
 * the functions that await the caller.
 * @param {any} error
 */
function withAwaitersInStack(error) {
  if (error?.syscall) Error.captureStackTrace(error, withAwaitersInStack);
  return error;
}

/**
 * A step that is not a call of the file system. A blocking form skips it, unless it has `now`.
 * @param {(callback: Callback, purpose: number) => void} later
 * @param {(purpose: number) => unknown} [now]
 */
function customStep(later, now) {
  return step((purpose, callback) => (callback ? later(callback, purpose) : now?.(purpose)), []);
}

const nextTick = customStep((callback) => require('../modules/process').nextTick(callback, null));

/**
 * Fails if the signal has aborted. The blocking forms take no signal.
 * @param {AbortSignal | undefined} signal
 */
function abortCheck(signal) {
  return customStep((callback) =>
    callback(signal?.aborted ? require('../../agent/errors').abortError(signal) : null),
  );
}

/**
 * Runs the plans side by side, or in turn if it blocks. The first error ends it.
 * @param {Plan[]} plans at least one
 */
function together(plans) {
  return customStep(
    (callback, purpose) => {
      let left = plans.length;
      /** @type {Callback} */
      const done = (error) => {
        if (left === 0) return;
        left = error ? 0 : left - 1;
        if (left === 0) callback(error);
      };
      for (const plan of plans) runLater(purpose, plan, done);
    },
    (purpose) => plans.forEach((plan) => runNow(purpose, plan)),
  );
}

/**
 * The plan's result, or `undefined` if it fails with one of these codes.
 * @param {string[]} codes
 * @param {Plan} plan
 * @returns {Steps}
 */
function* ignoring(codes, plan) {
  try {
    return yield plan;
  } catch (/** @type {any} */ error) {
    if (!codes.includes(error.code)) throw error;
  }
}

/**
 * @template {Function} F
 * @param {string} name
 * @param {F} form
 */
function named(name, form) {
  return Object.defineProperty(form, 'name', { value: name });
}

/**
 * Takes the callback, and whatever follows it, off the arguments.
 * @param {any[]} args
 * @returns {(error: any, ...results: any[]) => void}
 */
function takeCallback(args, name = 'cb') {
  let index = args.length - 1;
  while (index > 0 && typeof args[index] !== 'function') index--;
  const callback = index > 0 ? args[index] : undefined;
  validateFunction(callback ?? (args.length > 1 ? args.at(-1) : undefined), name);
  args.length = index;
  return callback;
}

/** Without a callback, these still complain of another bad argument first. */
const CALLBACK_CHECKED_LAST =
  'access chmod copyFile fchmod fchown ftruncate futimes mkdir open truncate'.split(' ');

/** @param {unknown} value */
const isFunction = (value) => typeof value === 'function';

// These use `apply` because spreading arguments is slow in QuickJS.

/** @typedef {(api: string, planner: Planner) => (...args: any[]) => any} Form */

/** @type {Form} */
const blockingForm = (api, planner) => {
  const purpose = apis[api] + BLOCKING;
  return named(`${api}Sync`, (...args) => runNow(purpose, planner.apply(null, args)));
};

/** @type {Form} */
const callbackForm = (api, planner) => {
  const purpose = apis[api] + CALLBACK;
  const callbackName = api === 'opendir' ? 'callback' : 'cb';
  const checksCallbackLast = CALLBACK_CHECKED_LAST.includes(api);
  return named(api, (...args) => {
    if (checksCallbackLast && !args.some(isFunction)) planner.apply(null, args);
    const callback = takeCallback(args, callbackName);
    runLater(purpose, planner.apply(null, args), callback);
  });
};

/** @type {Form} */
const promiseForm = (api, planner) => {
  const purpose = apis[api] + PROMISE;
  return named(api, async (...args) => {
    try {
      return await runPromised(purpose, planner.apply(null, args));
    } catch (error) {
      throw withAwaitersInStack(error);
    }
  });
};

module.exports = {
  abortCheck,
  blockingForm,
  callbackForm,
  customStep,
  ignoring,
  named,
  nextTick,
  promiseForm,
  runLater,
  runNow,
  runPromised,
  step,
  takeCallback,
  together,
  withAwaitersInStack,
};
