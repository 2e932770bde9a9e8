import { existsSync } from "node:fs";
import { explain } from "./errors.ts";
import { connect, type Database } from "./sqlite.ts";

export interface Lock {
  release(): void;
}

/** Long enough to outwait `isLocked` in another process, which holds the file for microseconds. */
const PATIENCE_MS = 250;

// A connection that is garbage collected gives up its lock.
const held = new Set<Database>();

/**
 * Takes the lock, or returns `undefined` when someone has it. It ends with its process, and children do not inherit it.
 * POSIX drops a process's lock when any of its descriptors for the file closes, so the holder must not open `path`
 * through `fs`.
 */
export function acquireLock(path: string): Lock | undefined {
  const db = attempt(path, { timeout: PATIENCE_MS }, "PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
  if (!db) return undefined;
  held.add(db);
  return {
    release() {
      if (held.delete(db)) db.close();
    },
  };
}

export function isLocked(path: string): boolean {
  if (!existsSync(path)) return false;
  return attempt(path, { readonly: true, timeout: 0 }, "PRAGMA user_version")?.close() === undefined;
}

/** The connection on which `sql` ran, or `undefined` when the file is locked. */
function attempt(path: string, options: Parameters<typeof connect>[1], sql: string): Database | undefined {
  let db: Database | undefined;
  try {
    db = connect(path, options);
    return db.exec(sql);
  } catch (cause) {
    db?.close();
    if ((cause as { code?: string }).code === "SQLITE_BUSY") return undefined;
    throw explain(cause, path);
  }
}
