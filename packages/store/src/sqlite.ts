import { createRequire } from "node:module";
import type BetterSqlite3 from "better-sqlite3";
import { StoreError } from "./errors.ts";

export type Database = BetterSqlite3.Database;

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
