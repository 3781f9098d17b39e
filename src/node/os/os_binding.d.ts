import { CpuInfo, NetworkInterfaceInfo, UserInfo } from 'node:os';

export function system(): Record<string, string>;
export function load(): Record<string, number | number[]>;
export function userInfo(): UserInfo<string>;
export function cpus(): CpuInfo[];
export function interfaces(): (NetworkInterfaceInfo & { name: string })[];
/** A status is 0 or a negative code. */
export function getPriority(pid: number): [status: number, priority: number];
export function setPriority(pid: number, priority: number): number;
