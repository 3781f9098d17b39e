// Its patches ask for this module.
const internals = 'agent/inspect/inspect_internals';
export const builtins = { [internals]: internals };
