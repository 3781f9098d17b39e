export function kindOf(fd: number): 'tty' | 'fs' | 'pipe' | undefined;
export function columnsOf(fd: number): number | undefined;
export function rowsOf(fd: number): number | undefined;
