import { createRequire } from "node:module";
import type BetterSqlite3 from "better-sqlite3";
import { StoreError } from "./errors.ts";

export type Database = BetterSqlite3.Database;

// SQLite's binary crashes an older Node. That Node gets here only if it can link the whole program first, so the packages
// take newer built-ins from a default import, as in `fs.globSync`.
const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
if (major < 22 || (major === 22 && minor < 19)) {
  const message = `workflows needs Node.js 22.19 or later, and this is ${process.versions.node}; install a newer Node.js`;
  throw new StoreError("store-unavailable", message);
}

let Connection: typeof BetterSqlite3 | undefined;

/** SQLite loads on first use, and through `require`, which spares Node from scanning the package for its exports. */
export function connect(source: string | Buffer, options?: BetterSqlite3.Options): Database {
  Connection ??= createRequire(import.meta.url)("better-sqlite3") as typeof BetterSqlite3;
  try {
    return new Connection(source, options);
  } catch (cause) {
    if (!/GLIBC(XX)?_/.test(String(cause))) throw cause;
    const remedy = "use a newer system, such as Ubuntu 22.04, Debian 12 or RHEL 9";
    throw new StoreError("store-unavailable", `SQLite's binary needs glibc 2.34 or later; ${remedy}`, { cause });
  }
}
