import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The folder of `@workflows/core`, whether it runs from its source or from its build. */
export const PACKAGE_ROOT: string = dirname(createRequire(import.meta.url).resolve("@workflows/core/package.json"));
