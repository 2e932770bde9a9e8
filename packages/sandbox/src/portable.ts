/**
 * The source of a function, to run in the guest or a worker. It must use nothing from its module's scope.
 * Passing source needs no file beside this one, so it works the same from `src`, from `dist` and in a bundle.
 */
export function portable(fn: (...args: never[]) => unknown): string {
  // With `keepNames`, as under tsx, esbuild wraps inner functions in a helper of this name.
  return `((__name) => ${fn})((fn) => fn)`;
}
