import { dirname } from "node:path";

/** Holds the workflows `eval` and `optimize`. Give it to `@workflows/core` in `packages`. */
export const optimizeFolder: string = dirname(import.meta.dirname);
