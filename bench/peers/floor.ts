// The least that the work can cost: two SQLite writes for a no-op, and a bare spawn for a command.
import { count, store, work } from "./work.ts";

if (process.argv[3] === "noop") {
  const { default: Database } = await import("better-sqlite3");
  const db = new Database(store);
  db.exec(
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE log (seq INTEGER PRIMARY KEY, entry TEXT)",
  );
  const insert = db.prepare("INSERT INTO log (entry) VALUES (?)");
  for (let call = 0; call < count; call++) {
    insert.run(`started ${call}`);
    insert.run(`ended ${call}`);
  }
  db.close();
} else {
  for (let call = 0; call < count; call++) await work();
}
