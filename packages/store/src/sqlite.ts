import { createRequire } from "node:module";
import type BetterSqlite3 from "better-sqlite3";

export type Database = BetterSqlite3.Database;

let Connection: typeof BetterSqlite3 | undefined;

/** SQLite loads on first use, and through `require`, which spares Node from scanning the package for its exports. */
export function connect(source: string | Buffer, options?: BetterSqlite3.Options): Database {
  Connection ??= createRequire(import.meta.url)("better-sqlite3") as typeof BetterSqlite3;
  return new Connection(source, options);
}
