import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync, readFileSync, renameSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { tempDir } from "../../../test/support/temp.ts";
import { createStore, FORMAT_VERSION, memoryStore, openStore } from "../src/index.ts";
import { MIGRATIONS, migrate } from "../src/migrations.ts";

const newPath = () => join(tempDir(), "durable.sqlite");
const source = JSON.stringify(new URL("../src/index.ts", import.meta.url).href);
const withCode = (code) => expect.objectContaining({ code });

test("entries come back as they were saved, whatever the query", async () => {
  const entry = fc.record({
    type: fc.constantFrom("a", "b", "'; DROP TABLE journal"),
    call: fc.nat(2),
    data: fc.jsonValue().map((value) => JSON.parse(JSON.stringify(value))),
    detail: fc.option(fc.string({ unit: "binary" }), { nil: undefined }),
  });
  await fc.assert(
    fc.property(fc.array(entry), entry, fc.nat(5), (entries, { type, call }, after) => {
      const store = memoryStore();
      const saved = store.append(entries);
      const matching = saved.filter((one) => one.type === type && one.call === call && one.seq > after);
      expect(saved.map((one) => one.seq)).toEqual(entries.map((_, index) => index + 1));
      expect(store.read({ details: true })).toEqual(saved);
      expect(store.read({ types: [type], call, after, details: true })).toEqual(matching);
      expect(store.last({ types: [type], call, after, details: true })).toEqual(matching.at(-1));
      expect(saved.map((one) => store.detail(one.seq))).toEqual(entries.map((one) => one.detail));
      const small = saved.filter((one) => one.type === type && Buffer.byteLength(one.detail ?? "x".repeat(9)) <= 8);
      expect(store.smallDetails(type, 8)).toEqual(new Map(small.map((one) => [one.seq, one.detail])));
    }),
    { seed: 1 },
  );
});

test("a batch is saved whole or not at all", () => {
  const store = memoryStore();
  expect(() => store.append([{ type: "good" }, { type: "bad", call: 0.5 }])).toThrow();
  expect(store.read()).toEqual([]);
});

test("a store that has lost its -wal file is behind, until that is put back or the loss is written over", () => {
  const path = newPath();
  const program = `
    const store = (await import(${source})).createStore(process.argv[1], [{ type: "first" }]);
    store.append([{ type: "paid" }, { type: "paid" }], { sync: true });
    process.kill(process.pid, "SIGKILL");`;
  spawnSync(process.execPath, ["--input-type=module", "-e", program, path]);
  const look = () => {
    const store = openStore(path, { readOnly: true });
    const seen = [store.read().length, store.isBehind()];
    store.close();
    return seen;
  };

  renameSync(`${path}-wal`, `${path}-aside`);
  expect(look()).toEqual([1, true]);
  openStore(path).close();
  renameSync(`${path}-aside`, `${path}-wal`);
  expect(look()).toEqual([3, false]);

  renameSync(`${path}-wal`, `${path}-aside`);
  const store = openStore(path);
  store.append([{ type: "accepted" }], { sync: true });
  store.close();
  expect(look()).toEqual([2, false]);
});

test("what was appended survives SIGKILL", () => {
  const path = newPath();
  const program = `const store = (await import(${source})).createStore(process.argv[1], [{ type: "first" }]);
    store.append([{ type: "cheap" }]);
    store.append([{ type: "paid" }], { sync: true });
    process.kill(process.pid, "SIGKILL");`;
  expect(spawnSync(process.execPath, ["--input-type=module", "-e", program, path]).signal).toBe("SIGKILL");
  const types = (store) => store.read().map((entry) => entry.type);
  expect(types(openStore(path, { readOnly: true }))).toEqual(["first", "cheap", "paid"]);
  expect(types(openStore(path))).toEqual(["first", "cheap", "paid"]);
});

test("a full disk is named, and keeps what was saved before", () => {
  const path = newPath();
  const program = `const store = (await import(${source})).createStore(process.argv[1]);
    let saved = 0;
    try { for (;; saved++) store.append([{ type: "x", detail: "x".repeat(20000) }]); }
    catch (error) { console.log(JSON.stringify({ saved, code: error.code })); }`;
  const limited = ['ulimit -f 400; exec "$@"', "sh", process.execPath, "--input-type=module", "-e", program, path];
  const { saved, code } = JSON.parse(spawnSync("sh", ["-c", ...limited], { encoding: "utf8" }).stdout);
  expect(code).toBe("store-full");
  expect(saved).toBeGreaterThan(0);
  expect(openStore(path).read()).toHaveLength(saved);
});

test("a view does not move while another connection appends", () => {
  const path = newPath();
  const writer = createStore(path, [{ type: "first" }]);
  const reader = openStore(path, { readOnly: true });
  reader.view(() => {
    expect(reader.read()).toHaveLength(1);
    writer.append([{ type: "second" }]);
    expect(reader.read()).toHaveLength(1);
  });
  expect(reader.read()).toHaveLength(2);
});

test("the journal refuses updates and deletes", () => {
  const path = newPath();
  createStore(path, [{ type: "first" }]).close();
  expect(() => new Database(path).exec("UPDATE journal SET type = 'x'")).toThrow("append-only");
  expect(() => new Database(path).exec("DELETE FROM journal")).toThrow("append-only");
});

test("an existing store is not created again, and a missing one is not created by opening it", () => {
  const path = newPath();
  expect(() => openStore(path)).toThrow(withCode("store-missing"));
  expect(existsSync(path)).toBe(false);
  createStore(path, [{ type: "first" }]).close();
  expect(() => createStore(path)).toThrow("exists");
  expect(openStore(path).read()).toHaveLength(1);
});

test.each([
  ["newer", "store-newer", (path) => new Database(path).exec(`PRAGMA user_version = ${FORMAT_VERSION + 1}`).close()],
  ["emptied", "store-damaged", (path) => writeFileSync(path, "")],
  ["replaced by text", "store-damaged", (path) => writeFileSync(path, "text ".repeat(500))],
  ["cut short", "store-damaged", (path) => writeFileSync(path, readFileSync(path).subarray(0, 20_000))],
  [
    "overwritten in the middle",
    "store-damaged",
    (path) => {
      const file = openSync(path, "r+");
      writeSync(file, Buffer.alloc(8192, 0xff), 0, 8192, 16_384);
      closeSync(file);
    },
  ],
])("a store that is %s is refused and left unchanged", (_, code, spoil) => {
  const path = newPath();
  const entries = Array.from({ length: 200 }, () => ({ type: "x", detail: "x".repeat(300) }));
  createStore(path, entries).close();
  spoil(path);
  const before = readFileSync(path);
  expect(() => openStore(path)).toThrow(withCode(code));
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a migration applies the missing steps, all or none", () => {
  const path = newPath();
  createStore(path, [{ type: "first" }]).close();
  const db = new Database(path);
  const added = "ALTER TABLE journal ADD COLUMN extra TEXT DEFAULT 'new'";
  expect(() => migrate(db, FORMAT_VERSION, [...MIGRATIONS, added, "nonsense"])).toThrow();
  expect(db.pragma("user_version", { simple: true })).toBe(FORMAT_VERSION);
  migrate(db, FORMAT_VERSION, [...MIGRATIONS, added]);
  expect(db.prepare("SELECT type, extra FROM journal").all()).toEqual([{ type: "first", extra: "new" }]);
  expect(db.pragma("user_version", { simple: true })).toBe(FORMAT_VERSION + 1);
});
