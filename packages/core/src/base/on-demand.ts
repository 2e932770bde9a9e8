// Node compiles a built-in module when it is imported, with all that its getters reach. For these three that is an eighth
// of a short command, which seldom calls them.
import type * as ChildProcess from "node:child_process";
import type * as Crypto from "node:crypto";
import type * as Util from "node:util";

function onDemand<Fn>(module: string, name: string): Fn {
  return ((...args: unknown[]): unknown =>
    Reflect.get(process.getBuiltinModule(module) as object, name)(...args)) as Fn;
}

export const execFileSync: typeof ChildProcess.execFileSync = onDemand("node:child_process", "execFileSync");
export const spawn: typeof ChildProcess.spawn = onDemand("node:child_process", "spawn");
export const hash: typeof Crypto.hash = onDemand("node:crypto", "hash");
export const parseEnv: typeof Util.parseEnv = onDemand("node:util", "parseEnv");
export const stripVTControlCharacters: typeof Util.stripVTControlCharacters = onDemand(
  "node:util",
  "stripVTControlCharacters",
);
