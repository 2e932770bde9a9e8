import { optimizeFolder } from "@workflows/optimize/folder";

/** The folders with built-in workflows, besides core's own. */
export const packages: readonly string[] = [optimizeFolder];
