import { OptimizeError } from "../errors.ts";
import { formatItem } from "../workflow/item-file.ts";
import type { Item } from "../workflow/items.ts";
import { program } from "../workflow/shell.ts";

const MAKE = 'mkdir -p -- "$1"; cd -P -- "$1"; [ -w . ] || { echo "it is read-only" >&2; exit 1; }; pwd -P';
/** A file that is there may have been edited. One that a kill cut short never gets its name. */
const WRITE =
  'cat > "$1.new"; if [ -e "$1" ]; then cmp -s "$1" "$1.new" || echo kept; rm "$1.new"; else mv "$1.new" "$1"; fi';

/** Makes the folder, and gives its real path. */
export async function makeFolder(folder: string): Promise<string> {
  if (worktree) throw new OptimizeError("bad-option", "--write would save the tasks on a worker; leave out --queue");
  const { code, stdout, stderr } = await exec(program(MAKE, folder), { confine: false, label: `make ${folder}` });
  if (code !== 0)
    throw new OptimizeError("bad-option", `cannot write to ${folder}: ${stderr.trim()}; give --write another folder`);
  return stdout.slice(0, -1);
}

/** `tests` are the project's own globs, if it has any. Gives the names of the files that differ and were left alone. */
export async function saveTasks(folder: string, tasks: readonly Item[], tests?: string[]): Promise<string[]> {
  const repo = wayFrom(folder, (await git.status()).root);
  const kept: string[] = [];
  for (const { name, text, start, dir, testsFrom, check } of tasks) {
    const input = formatItem({ repo, start, dir, "tests-from": testsFrom, tests: tests?.join("\n"), check }, text);
    const options = { input, confine: false, label: `write ${name}.md` };
    if (await sh(program(WRITE, `${folder}/${name}.md`), options)) kept.push(`${name}.md`);
  }
  return kept;
}

function wayFrom(from: string, to: string): string {
  const [ours, theirs] = [from.split("/").filter(Boolean), to.split("/").filter(Boolean)];
  const differs = ours.findIndex((part, index) => part !== theirs[index]);
  const shared = differs < 0 ? ours.length : differs;
  return [...ours.slice(shared).map(() => ".."), ...theirs.slice(shared)].join("/") || ".";
}
