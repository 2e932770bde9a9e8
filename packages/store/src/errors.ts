export type StoreErrorCode = "store-missing" | "store-damaged" | "store-full" | "store-newer" | "store-unavailable";

export class StoreError extends Error {
  override readonly name = "StoreError";
  readonly code: StoreErrorCode;
  /** Of `store-newer`: the data of the first entry, if the newer format still keeps it in the same place. */
  readonly first?: unknown;

  constructor(code: StoreErrorCode, message: string, options?: ErrorOptions & { first?: unknown }) {
    super(message, options);
    this.code = code;
    this.first = options?.first;
  }
}

export function damaged(path: string, detail: string, cause?: unknown): StoreError {
  const remedy = `restore it from a backup, or salvage a copy with the .recover command of sqlite3`;
  // Error store-damaged: The run's store is corrupt.
  return new StoreError("store-damaged", `the store ${path} is damaged (${detail}); ${remedy}`, { cause });
}

/** Turns what SQLite or the file system threw into an error with a remedy. */
export function explain(cause: unknown, path: string): StoreError {
  if (cause instanceof StoreError) return cause;
  const { code = "", message } = cause as { code?: string; message: string };
  if (cause instanceof SyntaxError || /^SQLITE_(CORRUPT|NOTADB|ERROR)/.test(code)) return damaged(path, message, cause);
  if (/^(SQLITE_FULL|SQLITE_IOERR_(WRITE|SHMSIZE|SHMOPEN|FSYNC|TRUNCATE)|ENOSPC|EDQUOT)/.test(code)) {
    const text = `cannot write ${path}: the disk is full or failing (${message}); free some space and try again`;
    // Error store-full: The disk is full or failing.
    return new StoreError("store-full", text, { cause });
  }
  const text = `cannot use ${path} (${message}); check its permissions and the free space on its disk`;
  // Error store-unavailable: The run's store cannot be opened.
  return new StoreError("store-unavailable", text, { cause });
}

export function guarded<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (cause) {
    throw explain(cause, path);
  }
}
