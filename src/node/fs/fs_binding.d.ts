/** A purpose is one of these plus a form. It names the call in traces and reports. */
export const apis: Record<string, number>;
export const BLOCKING: number;
export const CALLBACK: number;
export const PROMISE: number;
export const FORM_COUNT: number;

export type Callback = (error: any, result?: any) => void;
/** Blocks, unless it is given a callback. calls.c lists the arguments. */
export type Call = (purpose: number, callback: Callback | undefined, args: unknown[]) => any;

export const access: Call;
export const chmod: Call;
export const chown: Call;
export const close: Call;
export const copyFile: Call;
export const fchmod: Call;
export const fchown: Call;
export const fdatasync: Call;
export const fstat: Call;
export const fsync: Call;
export const ftruncate: Call;
export const futimes: Call;
export const lchown: Call;
export const link: Call;
export const lstat: Call;
export const lutimes: Call;
export const mkdir: Call;
export const mkdtemp: Call;
export const open: Call;
export const opendir: Call;
export const read: Call;
export const readdir: Call;
export const readFile: Call;
export const readlink: Call;
export const realpath: Call;
export const rename: Call;
export const rmdir: Call;
export const scandir: Call;
export const stat: Call;
export const statfs: Call;
export const symlink: Call;
export const unlink: Call;
export const utimes: Call;
export const write: Call;
export const writeFile: Call;
