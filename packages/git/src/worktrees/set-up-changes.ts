// A set-up often writes files that Git does not ignore, such as a lock file. They are nobody's work, so no commit gets them.

import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { BOOKKEEPING } from "../base/bookkeeping.ts";
import { ifPresent, remove } from "../base/files.ts";
import { requireGitDir } from "../base/records.ts";
import type { Runner } from "../base/runner.ts";
import { writeTrees } from "./snapshot.ts";

/** Each side is a mode and an object id. The mode of a missing file is all zeros. */
type Changes = [path: string, before: string, after: string][];

const NOTE = "set-up-changes.json";

/** Notes what `setUp` changes in the checkout, and gives those paths. */
export async function noteSetUp(run: Runner, path: string, setUp: () => Promise<void>): Promise<string[]> {
  const gitDir = await requireGitDir(path);
  // What a try that failed or was killed has left is the set-up's too.
  const { from } = (await readNote(gitDir)) ?? { from: (await writeTrees(run, path, gitDir)).tree };
  await writeFile(join(gitDir, NOTE), JSON.stringify({ from, changes: [] }));
  await setUp();
  const changes = await changesBetween(run, path, from, (await writeTrees(run, path, gitDir)).tree);
  await writeFile(join(gitDir, NOTE), JSON.stringify({ from, changes }));
  return changes.map(([name]) => name);
}

/** Puts back the files that are still as the set-up left them. Gives all that the set-up changed. */
export async function undoSetUp(run: Runner, path: string): Promise<string[]> {
  const gitDir = await requireGitDir(path);
  const { changes = [] } = (await readNote(gitDir)) ?? {};
  if (changes.length === 0) return [];
  const { tree } = await writeTrees(run, path, gitDir);
  const rows = await run.list(path, ["ls-tree", "-r", "-z", tree]);
  const now = new Map(rows.map((row) => [row.slice(row.indexOf("\t") + 1), row.replace(/ \w+ (\w+)\t.*/s, " $1")]));
  const isMissing = (side: string): boolean => side.startsWith("000000");
  const untouched = changes.filter(([name, , after]) => (isMissing(after) ? !now.has(name) : now.get(name) === after));

  const git = (args: string[], lines: string[]): Promise<string> =>
    run.git(path, args, { config: BOOKKEEPING, input: lines.map((line) => `${line}\0`).join("") });
  await git(
    ["update-index", "-z", "--index-info"],
    untouched.map(([name, before]) => `${before}\t${name}`),
  );
  for (const [name] of untouched) await remove(join(path, name));
  await git(
    ["checkout-index", "-z", "--force", "--stdin"],
    untouched.flatMap(([name, before]) => (isMissing(before) ? [] : name)),
  );
  return changes.map(([name]) => name);
}

async function readNote(gitDir: string): Promise<{ from: string; changes: Changes } | undefined> {
  const text = await ifPresent(readFile(join(gitDir, NOTE), "utf8"));
  return text ? JSON.parse(text) : undefined;
}

async function changesBetween(run: Runner, path: string, from: string, to: string): Promise<Changes> {
  if (from === to) return [];
  const fields = await run.list(path, ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=all", from, to]);
  return fields.flatMap((field, index): Changes => {
    const [oldMode, newMode, oldId, newId] = field.slice(1).split(" ");
    return index % 2 === 0 ? [[fields[index + 1] as string, `${oldMode} ${oldId}`, `${newMode} ${newId}`]] : [];
  });
}
