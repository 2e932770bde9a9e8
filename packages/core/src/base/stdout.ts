// Stdout belongs to the program that embeds us, whose readers may parse it. Pi's extensions and typed steps run in its
// process all the same, so what they print goes to stderr.
import { AsyncLocalStorage } from "node:async_hooks";
import { hostPatch } from "./host-patch.ts";

const diverted = new AsyncLocalStorage<boolean>();

/**
 * Until the result is called, what a typed workflow or a Pi extension prints goes to stderr. Each run does this for its
 * own duration. A program whose stdout is parsed can do it for longer, since such code may leave a timer behind.
 */
export const guardStdout: () => () => void = hostPatch(
  () => process.stdout,
  "write",
  (write) =>
    (...args: unknown[]): boolean => {
      const { stdout, stderr } = process;
      return diverted.getStore() ? Reflect.apply(stderr.write, stderr, args) : Reflect.apply(write, stdout, args);
    },
);

/** Runs code that is not ours. Its output is diverted only while somebody holds `guardStdout`. */
export function printingToStderr<T>(work: () => T): T {
  return diverted.run(true, work);
}

/** Runs the embedding program's own code from inside `printingToStderr`. */
export function printingAsUsual<T>(work: () => T): T {
  return diverted.run(false, work);
}
