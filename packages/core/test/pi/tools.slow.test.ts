import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { acquireLock } from "@workflows/store";
import { expect, onTestFinished, test, vi } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { setUp } from "./harness.ts";

test("every session has the seven standard tools, whatever Pi's default tools are", async () => {
  const { server, open } = await setUp({ settings: { defaultTools: ["read"] } });
  await (await open({ profile: { model: "anthropic/claude-haiku-4-5" } })).send("Hi");
  const names = server.requests[0].body.tools.map(({ name }) => name).filter((name) => name !== "respond");
  expect(names.sort()).toEqual(["bash", "edit", "find", "grep", "ls", "read", "write"]);
});

test("bash runs through the run's shell, with Pi's shell settings", async () => {
  const { open, call, shell, cwd } = await setUp({ settings: { shellPath: "/bin/sh", shellCommandPrefix: "A=set" } });
  const run = vi.spyOn(shell, "run");
  const result = await call(await open(), "bash", { command: 'echo "$0 $A $PI_MODEL $PWD" >&2; exit 3' });
  expect(result).toMatchObject({ isError: true, text: expect.stringContaining(`/bin/sh set claude-opus-5-5 ${cwd}`) });
  expect(result.text).toContain("code 3");
  expect(run.mock.calls[0][1].env).not.toHaveProperty("HOME");
});

test("a command that outlasts its timeout is an error for the agent", async () => {
  const { open, call } = await setUp();
  const result = await call(await open(), "bash", { command: "sleep 600", timeout: 0.05 });
  expect(result).toMatchObject({ isError: true, text: "Command timed out after 0.05 seconds" });
});

test("write and edit refuse every way into the checkout", async () => {
  const { open, call, cwd, path } = await setUp();
  const checkout = tempDir({ "kept.txt": "old" });
  vi.stubEnv("HOME", checkout);
  symlinkSync(checkout, path("folder"));
  symlinkSync(join(checkout, "kept.txt"), path("file"));
  symlinkSync("folder/absent.txt", path("dangling"));
  const kept = join(checkout, "kept.txt");
  const existing = [kept, `@${kept}`, "~/kept.txt", relative(cwd, kept), pathToFileURL(kept).href, "file"];
  const chat = await open({ checkout });

  const results = [];
  for (const path of [...existing, "dangling", "folder/new/deep.txt"]) {
    results.push(await call(chat, "write", { path, content: "new" }));
  }
  for (const path of existing) {
    results.push(await call(chat, "edit", { path, edits: [{ oldText: "old", newText: "new" }] }));
  }

  for (const result of results) expect(result).toMatchObject({ isError: true, text: expect.stringContaining(cwd) });
  expect(results[0].text).toContain(`Work in ${cwd} instead, where this file is ${path("kept.txt")}`);
  expect(readdirSync(checkout)).toEqual(["kept.txt"]);
  expect(readFileSync(kept, "utf8")).toBe("old");
});

test("a worktree inside the checkout can be written to, and so can places outside both", async () => {
  const { open, call } = await setUp();
  const checkout = tempDir({ "runs/tree/a.txt": "old" });
  const cwd = join(checkout, "runs/tree");
  const elsewhere = join(tempDir(), "note.txt");
  const chat = await open({ cwd, checkout });

  await call(chat, "edit", { path: "a.txt", edits: [{ oldText: "old", newText: "new" }] });
  for (const path of ["..dots/b.txt", elsewhere, "../tree-2/c.txt"]) await call(chat, "write", { path, content: "x" });

  expect(readFileSync(join(cwd, "a.txt"), "utf8")).toBe("new");
  const made = [join(cwd, "..dots/b.txt"), elsewhere, join(checkout, "runs/tree-2")].map((path) => existsSync(path));
  expect(made).toEqual([true, true, false]);
});

test("grep and find work when ripgrep and fd do not", async () => {
  const broken = "#!/bin/sh\nexit 2\n";
  const { open, call } = await setUp({
    piFiles: { "bin/rg": broken, "bin/fd": broken },
    files: {
      ".gitignore": "built\n",
      "built/a.ts": "Needle 1",
      "src/é b.ts": "hay\nNeedle 22\n",
      "src/empty.js": "",
      "notes.md": "-needle (3",
    },
  });
  const chat = await open();
  const text = async (name, input) => (await call(chat, name, input)).text;

  expect(await text("grep", { pattern: "Needle \\d+" })).toBe("src/é b.ts:2:Needle 22");
  expect(await text("grep", { pattern: "-needle (", literal: true, path: "notes.md" })).toBe("notes.md:1:-needle (3");
  expect(await text("grep", { pattern: "NEEDLE", ignoreCase: true, glob: "!*.ts" })).toBe("notes.md:1:-needle (3");
  expect(await text("grep", { pattern: "22", context: 1, path: "src" })).toBe("é b.ts-1-hay\né b.ts:2:Needle 22");
  expect(await text("grep", { pattern: "absent" })).toBe("No matches found");
  expect(await call(chat, "grep", { pattern: "(" })).toMatchObject({ isError: true });
  expect(await text("find", { pattern: "*.{ts,js}" })).toBe("src/empty.js\nsrc/é b.ts");
  expect(await text("find", { pattern: "src/**", limit: 1 })).toBe(
    "src/empty.js\n\n[1 more lines. Narrow the search.]",
  );
});

test("read, write and edit refuse the runner's databases, so its locks survive", async () => {
  const { open, call, path } = await setUp();
  const run = "20260101T000000-0123abcd";
  const stores = ["", "-wal", "-shm"].map((end) => `${run}/durable.sqlite${end}`);
  const locks = [`${run}/lock.sqlite`, `.projects/${"a".repeat(32)}.sqlite`];
  const others = [`${run}/round-1.patch`, `${run}/worktree/lock.sqlite`];
  const runs = tempDir(Object.fromEntries([...stores, ...locks, ...others].map((name) => [name, ""])));
  for (const name of locks) onTestFinished(acquireLock(join(runs, name)).release);
  symlinkSync(join(runs, locks[0]), path("link"));
  const chat = await open();

  const inputs = { read: {}, write: { content: "x" }, edit: { edits: [{ oldText: "a", newText: "b" }] } };
  for (const file of [...[...locks, ...stores].map((name) => join(runs, name)), "link"]) {
    for (const [tool, input] of Object.entries(inputs)) {
      expect((await call(chat, tool, { path: file, ...input })).text).toContain("a database of the workflow runner");
    }
  }
  for (const file of others.map((name) => join(runs, name))) {
    await call(chat, "write", { path: file, content: "text" });
    expect((await call(chat, "read", { path: file })).text).toBe("text");
  }

  // SQLite keeps its own count within a process, so only another one sees what the system holds.
  const store = new URL("../../../store/src/index.ts", import.meta.url).href;
  const probe = `const { isLocked } = await import("${store}"); console.log(process.argv.slice(1).map(isLocked).join());`;
  const seen = execFileSync(process.execPath, ["--input-type=module", "-e", probe, ...locks], { cwd: runs });
  expect(String(seen)).toBe("true,true\n");
});

test("the file tools refuse a pipe, which would never open", async () => {
  const { open, call } = await setUp();
  const chat = await open();
  await call(chat, "bash", { command: "mkfifo pipe" });
  for (const name of ["read", "write"]) {
    const { text } = await call(chat, name, { path: "pipe", ...(name === "write" && { content: "x" }) });
    expect(text).toContain("is no regular file");
  }
});
