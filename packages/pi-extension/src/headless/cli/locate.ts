import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { failure } from "../base/errors.ts";

/** The script of the `workflows` command that was installed with this package. */
export function findCli(): string {
  try {
    return join(dirname(createRequire(import.meta.url).resolve("@workflows/cli/package.json")), "dist", "bin.js");
  } catch (cause) {
    const remedy = "install the extension again";
    // Error cli-missing: The extension cannot find the `workflows` command.
    throw failure("cli-missing", `@workflows/cli is missing; ${remedy}`, cause);
  }
}

/** Pi's own Node.js, unless that is too old or Pi is a compiled binary. The command checks the version of any other. */
export function findNode(): string {
  const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
  const recent = major > 22 || (major === 22 && minor >= 19);
  return recent && basename(process.execPath).startsWith("node") ? process.execPath : "node";
}

/** A file of core's that has no native code, and so may load into Pi. */
export function loadFromCore<T>(name: "form" | "render"): T {
  const require = createRequire(findCli());
  return require(join(dirname(require.resolve("@workflows/core/package.json")), "dist", `${name}.js`));
}
