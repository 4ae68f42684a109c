/** The names that a solution has without asking. It may declare or assign any of them itself. */
export const globals: Record<string, unknown>;

/** What `require(name)` gives, if LeetCode has that package; and else `undefined`. */
export function library(name: string): unknown;
