function sample(): unknown {
  const inner = (): void => {};
  return inner;
}

// With `keepNames`, as under tsx, esbuild wraps inner functions in a helper, which a minifier may rename.
const NAME_HELPER = /([\w$]+)\(\(\)\s*=>/.exec(`${sample}`)?.[1] ?? "__name";

/**
 * The source of a function, to run in the guest or a worker. It must use nothing from its module's scope.
 * Passing source needs no file beside this one, so it works the same from `src`, from `dist` and in a bundle.
 */
export function portable(fn: (...args: never[]) => unknown): string {
  return `((${NAME_HELPER}) => ${fn})((fn) => fn)`;
}
