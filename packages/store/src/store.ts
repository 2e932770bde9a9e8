import type { Database, Statement } from "better-sqlite3";
import { guarded } from "./errors.ts";
import { readMark, writeMark } from "./sync-mark.ts";

export interface NewEntry {
  type: string;
  /** The call that the entry belongs to. 0, the default, is the run itself. */
  call?: number;
  /** Any JSON value. Every read returns it, so keep it small. */
  data?: unknown;
  /** Text of any size, such as a result or a transcript entry. It is read only on request. */
  detail?: string;
  /** Milliseconds since 1970. The default is now. */
  at?: number;
}

export interface Entry extends Required<Omit<NewEntry, "detail">> {
  /** The entry's place in the journal, from 1. */
  seq: number;
  detail?: string;
}

export interface Query {
  types?: readonly string[];
  call?: number;
  /** Only entries with a higher `seq`. */
  after?: number;
  details?: boolean;
}

type Row = [seq: number, at: number, type: string, call: number, data: string, detail?: string | null];

/** An append-only journal. Every method throws `StoreError` and nothing else. */
export class Store {
  readonly #db: Database;
  readonly #path: string;
  readonly #statements = new Map<string, Statement>();
  #insertAll?: (entries: readonly NewEntry[]) => Entry[];

  /** Use `createStore`, `openStore` or `memoryStore`. The parameter is hidden, so that users need no SQLite types. */
  constructor(connection: unknown) {
    this.#db = connection as Database;
    this.#path = this.#db.name;
  }

  /**
   * Saves all of the entries or none. They survive the death of the process; with `sync` they also survive a power cut,
   * together with everything before them.
   */
  append(entries: readonly NewEntry[], { sync = false }: { sync?: boolean } = {}): Entry[] {
    return guarded(this.#path, () => {
      if (!sync) return this.#save(entries);
      this.#db.pragma("synchronous = FULL");
      try {
        const saved = this.#save(entries);
        const last = saved.at(-1);
        if (last && !this.#db.memory) writeMark(this.#path, last.seq);
        return saved;
      } finally {
        this.#db.pragma("synchronous = NORMAL");
      }
    });
  }

  /** The matching entries, oldest first. */
  read(query: Query = {}): Entry[] {
    // The index gives one run for each type. Merging those here is cheaper than having SQLite sort whole rows.
    return this.#select(query, (where) => where).sort((a, b) => a.seq - b.seq);
  }

  /** The newest matching entry. */
  last(query: Query = {}): Entry | undefined {
    return this.#select(query, (where) => `WHERE seq = (SELECT max(seq) FROM journal ${where})`)[0];
  }

  detail(seq: number): string | undefined {
    return guarded(this.#path, () => {
      const detail = this.#prepare("SELECT detail FROM journal WHERE seq = ?").pluck().get(seq);
      return (detail as string | null) ?? undefined;
    });
  }

  /** The details of at most `bytes` bytes among the entries of a type, by `seq`. One read is far cheaper than many. */
  smallDetails(type: string, bytes: number): Map<number, string> {
    // A row that is one value crosses from SQLite in half the time of an array.
    const sql = "SELECT seq || ' ' || detail FROM journal WHERE type = ? AND octet_length(detail) <= ?";
    const rows = guarded(this.#path, () => this.#prepare(sql).pluck().all(type, bytes) as string[]);
    return new Map(rows.map((row) => [Number.parseInt(row, 10), row.slice(row.indexOf(" ") + 1)]));
  }

  /** Runs `action` on one unchanging view of the journal, whatever another process appends meanwhile. */
  view<T>(action: () => T): T {
    if (this.#db.inTransaction) return action();
    guarded(this.#path, () => this.#db.exec("BEGIN"));
    try {
      return action();
    } finally {
      if (this.#db.inTransaction) guarded(this.#path, () => this.#db.exec("END"));
    }
  }

  /** Whether entries that were synced are missing, as when the `-wal` file was lost. The next synced append accepts that. */
  isBehind(): boolean {
    return !this.#db.memory && guarded(this.#path, () => readMark(this.#path)) > (this.last()?.seq ?? 0);
  }

  close(): void {
    guarded(this.#path, () => this.#db.close());
  }

  #save(entries: readonly NewEntry[]): Entry[] {
    if (entries.length === 1) return [this.#insert(entries[0] as NewEntry)];
    this.#insertAll ??= this.#db.transaction((all: readonly NewEntry[]) => all.map((one) => this.#insert(one)));
    return this.#insertAll(entries);
  }

  #insert({ type, call = 0, data = null, detail, at = Date.now() }: NewEntry): Entry {
    const insert = this.#prepare("INSERT INTO journal (at, type, call, data, detail) VALUES (?, ?, ?, ?, ?)");
    const { lastInsertRowid } = insert.run(at, type, call, JSON.stringify(data), detail ?? null);
    return { seq: Number(lastInsertRowid), at, type, call, data, detail };
  }

  #select({ types, call, after, details }: Query, choose: (where: string) => string): Entry[] {
    const conditions = [
      types && `type IN (${types.map(() => "?").join()})`,
      call !== undefined && "call = ?",
      after !== undefined && "seq > ?",
    ].filter(Boolean);
    const where = conditions.length > 0 ? `WHERE ${conditions.join(" AND ")}` : "";
    const sql = `SELECT seq, at, type, call, data${details ? ", detail" : ""} FROM journal ${choose(where)}`;
    const values = [...(types ?? []), call, after].filter((value) => value !== undefined);
    return guarded(this.#path, () => (this.#prepare(sql).raw().all(values) as Row[]).map(toEntry));
  }

  #prepare(sql: string): Statement {
    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#db.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

function toEntry(row: Row): Entry {
  return { seq: row[0], at: row[1], type: row[2], call: row[3], data: JSON.parse(row[4]), detail: row[5] ?? undefined };
}
