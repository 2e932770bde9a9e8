import { setTimeout as sleep } from "node:timers/promises";
import type { ConstructorOptions, Db, PgBoss } from "pg-boss";
import { errorCode, WorkflowError } from "../../base/errors.ts";
import type { Query } from "../replica/query.ts";
import { connectionStrings, explain, lacksTls } from "./queue-url.ts";
import { JOB_OPTIONS, JOBS_SCHEMA, migrate, QUEUE } from "./schema.ts";

export interface Transaction {
  query: Query;
  /** Makes a call to pg-boss part of the transaction. */
  db: Db;
}

/** What a worker adds to the connection that any command makes. */
export interface Supervision {
  connections: number;
  onError(error: WorkflowError): void;
}

const RETRY_MS = 250;

/** The queue's Postgres, through pg-boss's pool. No error that leaves it holds the URL. */
export class Database {
  readonly boss: PgBoss;
  readonly #url: string;
  readonly #worker: Supervision | undefined;

  private constructor(boss: PgBoss, url: string, worker: Supervision | undefined) {
    this.boss = boss;
    this.#url = url;
    this.#worker = worker;
  }

  static async open(url: string, worker?: Supervision): Promise<Database> {
    const [first, unencrypted] = connectionStrings(url) as [string, string?];
    return Database.#connect(first, worker).catch((error: Error) => {
      if (unencrypted && lacksTls(error.message)) return Database.#connect(unencrypted, worker);
      throw error;
    });
  }

  static async #connect(connectionString: string, worker: Supervision | undefined): Promise<Database> {
    const { PgBoss } = await loadPgBoss();
    const boss = new PgBoss({
      connectionString,
      schema: JOBS_SCHEMA,
      application_name: worker ? "workflows worker" : "workflows",
      max: worker?.connections ?? 2,
      schedule: false,
      registerInstance: false,
      supervise: worker !== undefined,
      superviseIntervalSeconds: 1,
      monitorIntervalSeconds: 1,
      // pg-boss hands these two on to its pool. Without them, a query into a dead network never ends.
      keepAlive: true,
      query_timeout: 120_000,
    } as ConstructorOptions);
    const database = new Database(boss, connectionString, worker);
    boss.on("error", (error) => worker?.onError(database.#explain(error)));
    try {
      await boss.start();
      await boss.createQueue(QUEUE, JOB_OPTIONS);
      await database.transaction(({ query }) => migrate(query));
      return database;
    } catch (error) {
      await database.close();
      throw database.#explain(error);
    }
  }

  readonly query: Query = (text, values) => this.#queryOn(this.boss.getDb())(text, values);

  async transaction<T>(action: (transaction: Transaction) => Promise<T>): Promise<T> {
    const pool = this.boss.getDb() as Required<Db>;
    const { db, commit, rollback } = await this.guarded(() => pool.beginTransaction());
    const query = this.#queryOn(db);
    try {
      // A process that freezes in here must not keep a run's row from the other workers.
      await query("set local idle_in_transaction_session_timeout = '30s'");
      const result = await action({ query, db });
      await commit();
      return result;
    } catch (error) {
      await rollback();
      throw this.#explain(error);
    }
  }

  /** For the calls to `boss`. */
  async guarded<T>(action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (error) {
      throw this.#explain(error);
    }
  }

  /** Repeats `action` while the database is away, until `patience` aborts. */
  async persist<T>(patience: AbortSignal, action: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await action();
      } catch (error) {
        if (patience.aborted || errorCode(error) !== "queue-unavailable") throw error;
        this.#worker?.onError(error as WorkflowError);
        await sleep(RETRY_MS);
      }
    }
  }

  async close(): Promise<void> {
    await this.boss.stop({ graceful: false }).catch(() => {});
  }

  #queryOn(db: Db): Query {
    return async (text, values) => (await this.guarded(() => db.executeSql(text, values))).rows;
  }

  #explain(error: unknown): WorkflowError {
    return explain(error, this.#url);
  }
}

async function loadPgBoss(): Promise<typeof import("pg-boss")> {
  try {
    return await import("pg-boss");
  } catch (cause) {
    if (errorCode(cause) !== "ERR_MODULE_NOT_FOUND") throw cause;
    const remedy = "install it beside workflows, for a global one with: npm install --global pg-boss@12.40";
    throw new WorkflowError("pg-boss-missing", `the queue needs pg-boss; ${remedy}`, { cause });
  }
}
