export const fs: Record<string, number>;
export const dlopen: Record<string, number>;
export const errno: Record<string, number>;
export const signals: Record<string, number>;
export const priority: Record<string, number>;
