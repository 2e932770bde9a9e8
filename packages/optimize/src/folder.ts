import { dirname } from "node:path";

/** Holds `workflows/optimize.js` and `prompts/reflect.md`. Give it to `@workflows/core` in `packages`. */
export const optimizeFolder: string = dirname(import.meta.dirname);
