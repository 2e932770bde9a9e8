// Stdout belongs to the program that embeds us, whose readers may parse it. Pi's extensions and typed steps run in its
// process all the same, so what they print goes to stderr.
import { AsyncLocalStorage } from "node:async_hooks";

const diverted = new AsyncLocalStorage<boolean>();
let wrapped = false;

export function printingToStderr<T>(work: () => T): T {
  if (!wrapped) {
    wrapped = true;
    const { stdout, stderr } = process;
    const { write } = stdout;
    stdout.write = (...args: unknown[]): boolean =>
      diverted.getStore() ? Reflect.apply(stderr.write, stderr, args) : Reflect.apply(write, stdout, args);
  }
  return diverted.run(true, work);
}

/** Runs the embedding program's own code from inside `printingToStderr`. */
export function printingAsUsual<T>(work: () => T): T {
  return diverted.run(false, work);
}
