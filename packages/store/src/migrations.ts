import type { Database } from "better-sqlite3";
import { damaged, StoreError } from "./errors.ts";

/** "WFLW", in the file's header. */
const APPLICATION_ID = 0x57464c57;

/**
 * Step `n` takes a store from format `n` to `n + 1`. Released steps never change. An empty step changes no table: it
 * keeps earlier releases from entries that they would misread.
 */
export const MIGRATIONS: readonly string[] = [
  `PRAGMA application_id = ${APPLICATION_ID};
   CREATE TABLE journal (
     seq INTEGER PRIMARY KEY,
     at INTEGER NOT NULL,
     type TEXT NOT NULL,
     call INTEGER NOT NULL,
     data TEXT NOT NULL,
     detail TEXT
   ) STRICT;
   CREATE INDEX journal_by_type ON journal (type, call);
   CREATE TRIGGER journal_no_update BEFORE UPDATE ON journal BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;
   CREATE TRIGGER journal_no_delete BEFORE DELETE ON journal BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;`,
  "",
];

export const FORMAT_VERSION: number = MIGRATIONS.length;

/** Reads the format of an existing store, and refuses one that this release cannot read. */
export function formatOf(db: Database, latest: number = FORMAT_VERSION): number {
  const version = db.pragma("user_version", { simple: true }) as number;
  if (version > latest) {
    const message = `the store ${db.name} has format ${version}, and this release reads up to ${latest}; upgrade workflows`;
    // Error store-newer: A later release saved the run.
    throw new StoreError("store-newer", message, { first: firstEntry(db) });
  }
  if (version < 1) throw damaged(db.name, "it is empty, or no workflows store");
  return version;
}

function firstEntry(db: Database): unknown {
  try {
    return JSON.parse(db.prepare("SELECT data FROM journal WHERE seq = 1").pluck().get() as string);
  } catch {
    return undefined;
  }
}

/** All steps or none, so a kill leaves the old format whole. */
export function migrate(db: Database, from: number, steps: readonly string[] = MIGRATIONS): void {
  if (from === steps.length) return;
  db.transaction(() => {
    for (const step of steps.slice(from)) db.exec(step);
    db.pragma(`user_version = ${steps.length}`);
  }).immediate();
}
