import type { Options } from "tsup";

/** tsup writes the JavaScript only. Its `dts` step crashes on TypeScript 7, so `tsc` writes the declarations. */
export function library(entry: Record<string, string>): Options {
  return { entry, format: "esm", target: "node22", platform: "node", clean: true, removeNodeProtocol: false };
}
