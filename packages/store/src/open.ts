import { existsSync, renameSync, rmSync } from "node:fs";
import { damaged, guarded, StoreError } from "./errors.ts";
import { formatOf, MIGRATIONS, migrate } from "./migrations.ts";
import { connect, type Database } from "./sqlite.ts";
import { type NewEntry, Store } from "./store.ts";
import { removeMark } from "./sync-mark.ts";

const BUSY_TIMEOUT_MS = 60_000;
/** Each append writes whole pages, and most entries are far smaller than SQLite's usual 4 KB. */
const PAGE_BYTES = 1024;
const WAL_BYTES = 4 * 2 ** 20;

/** The file appears with its first entries in it or not at all, so a file at `path` that lacks them is damaged. */
export function createStore(path: string, first: readonly NewEntry[] = []): Store {
  return guarded(path, () => {
    if (existsSync(path)) throw new StoreError("store-unavailable", `${path} exists; open it, or choose another path`);
    const draft = `${path}.new`;
    rmSync(draft, { force: true });
    removeMark(path);
    const db = connect(draft);
    try {
      syncFully(db);
      db.pragma(`page_size = ${PAGE_BYTES}`);
      db.pragma("journal_mode = MEMORY");
      db.transaction(() => {
        migrate(db, 0);
        new Store(db).append(first);
      })();
      // This changes two bytes of a synced file, and either state is sound. Done later, it would cost four more syncs.
      db.pragma("synchronous = OFF");
      db.pragma("journal_mode = WAL");
    } finally {
      db.close();
    }
    renameSync(draft, path);
    return forWriting(connect(path, { timeout: BUSY_TIMEOUT_MS }));
  });
}

/**
 * Opens a store, and brings an older format up to date. With `readOnly` the file never changes, and a process that
 * writes it is never held up. A newer or damaged store is refused and left as it is.
 */
export function openStore(path: string, { readOnly = false }: { readOnly?: boolean } = {}): Store {
  return guarded(path, () => {
    // Error store-missing: The run's folder has no store.
    if (!existsSync(path)) throw new StoreError("store-missing", `there is no store at ${path}`);
    const reader = connect(path, { readonly: true, timeout: BUSY_TIMEOUT_MS });
    let format: number;
    try {
      format = formatOf(reader);
      if (readOnly && MIGRATIONS.slice(format).every((step) => step === "")) return new Store(reader);
      if (!readOnly) checkIntegrity(reader);
    } catch (error) {
      reader.close();
      throw error;
    }
    const db = readOnly ? copyInMemory(reader) : connect(path, { timeout: BUSY_TIMEOUT_MS });
    reader.close();
    migrate(db, format);
    return readOnly ? new Store(db) : forWriting(db);
  });
}

/** A store that touches no file. */
export function memoryStore(first: readonly NewEntry[] = []): Store {
  const db = connect(":memory:");
  migrate(db, 0);
  const store = new Store(db);
  store.append(first);
  return store;
}

function forWriting(db: Database): Store {
  try {
    syncFully(db);
    db.pragma("journal_mode = WAL");
    db.pragma("synchronous = NORMAL");
    db.pragma(`wal_autocheckpoint = ${WAL_BYTES / PAGE_BYTES}`);
    return new Store(db);
  } catch (error) {
    db.close();
    throw error;
  }
}

/** On macOS, a plain `fsync` leaves the data in the drive's cache. Other systems ignore this. */
function syncFully(db: Database): void {
  db.pragma("fullfsync = ON");
}

function checkIntegrity(db: Database): void {
  const verdict = db.pragma("quick_check(1)", { simple: true }) as string;
  if (verdict !== "ok") throw damaged(db.name, verdict.replaceAll("\n", " "));
}

function copyInMemory(db: Database): Database {
  // Bytes 18 and 19 mark a WAL file, which SQLite cannot open in memory.
  return connect(db.serialize().fill(1, 18, 20));
}
