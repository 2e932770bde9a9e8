import { OptimizeError } from "../errors.ts";
import { KEYS, parseItem, splitFrontmatter } from "./item-file.ts";
import { program } from "./shell.ts";

export interface Item {
  /** The file's name without `.md`. */
  name: string;
  text: string;
  /** The folder that holds its file, if it has one. */
  folder?: string;
  /** An absolute path. Without it, the repository is the one in which the script runs. */
  repo?: string;
  dir?: string;
  /** A full commit id, so that a branch that moves during the search changes no item. */
  start: string;
  check?: string;
  /** The commit with the hidden tests, and the globs that say which files are tests. */
  testsFrom?: string;
  tests?: string[];
}

const MAX_BYTES = 8 * 2 ** 20;

// A slash ends each name, since no name can hold one.
const LIST = `cd -- "$1"
for file in *.[mM][dD]; do
  if [ -f "$file" ] || [ -L "$file" ]; then printf '%s/' "$file"; fi
done`;

const READ = `size=$(wc -c < "$1")
[ $size -le ${MAX_BYTES} ] || { echo "it is over 8 MB; shorten it" >&2; exit 1; }
cat < "$1"`;

const NO_FOLDER = 10;
const NOT_TOP = 12;
const LOCATE = `here=$(pwd -P)
cd -P -- "$1" || exit ${NO_FOLDER}
[ -e .git ] || exit ${NOT_TOP}
[ "$(pwd -P)" = "$here" ] || pwd -P`;

/** The names of a folder's Markdown files, or `undefined` if it cannot be opened. */
export async function filesIn(folder: string): Promise<string[] | undefined> {
  const { code, stdout } = await exec(program(LIST, folder), { label: `list ${folder}` });
  return code === 0 ? stdout.split("/").slice(0, -1).sort() : undefined;
}

/** Reads every item before it reports a problem, so that one try names them all. `tooFew` gives the complaint about a count. */
export async function loadItems(
  folder: string,
  tooFew: (count: number, items: Item[]) => string | undefined,
): Promise<Item[]> {
  const files = await filesIn(folder);
  const remedy = worktree ? "a worker has only what is pushed, so commit the folder" : "check --items";
  // Error bad-items: Some item files are invalid.
  if (!files) throw new OptimizeError("bad-items", `cannot open the items folder ${folder}; ${remedy}`);

  const items: Item[] = [];
  const problems: string[] = [];
  let count = 0;
  for (const file of files) {
    const loaded = await loadItem(folder, file);
    if (!loaded) continue;
    count++;
    if (Array.isArray(loaded)) problems.push(...loaded.map((problem) => `  ${file}: ${problem}`));
    else items.push(loaded);
  }

  const shortage = tooFew(count, items);
  if (problems.length > 0) {
    const lines = [
      `bad items in ${folder}; fix them and start a new run`,
      ...problems,
      ...(shortage ? [shortage] : []),
    ];
    throw new OptimizeError("bad-items", lines.join("\n"));
  }
  // Error too-few-items: There are too few items or tasks.
  if (shortage) throw new OptimizeError("too-few-items", shortage);
  return items;
}

/** The item, or its problems. A README that describes the folder is neither. */
async function loadItem(folder: string, file: string): Promise<Item | string[] | undefined> {
  const read = await exec(program(READ, `${folder}/${file}`), { label: `read ${file}` });
  if (read.code !== 0) return [`cannot read it: ${read.stderr.trim()}`];
  if (/^readme\.md$/i.test(file) && splitFrontmatter(read.stdout).frontmatter === undefined) return undefined;
  const { repo, start, dir, check, tests, "tests-from": from, body, ignored, problems } = parseItem(read.stdout);
  if (ignored.length > 0) warn(`${file}: ignoring ${ignored.join(", ")}; the keys are ${KEYS.join(", ")}`);
  if (check) {
    // A check that the shell cannot parse would give every paid run of the item a 0.
    const parsed = await exec(["sh", "-n"], { input: check, label: `parse the check of ${file}` });
    if (parsed.code !== 0) problems.push(`its check is not a valid sh command: ${parsed.stderr.trim()}`);
  }
  if (!repo) return problems;

  const path = repo.startsWith("/") ? repo : `${folder}/${repo}`;
  const { code, stdout, stderr } = await exec(program(LOCATE, path), { label: `find the repository of ${file}` });
  if (code === NO_FOLDER) problems.push(`the repository ${repo} is missing; give its path from the items folder`);
  else if (code === NOT_TOP) problems.push(`${repo} is not the top level of a Git repository; give that folder`);
  else if (code !== 0) problems.push(`cannot read the repository ${repo}: ${stderr.trim()}`);
  if (code !== 0) return problems;

  const cwd = stdout.slice(0, -1) || undefined;
  async function commitOf(key: string, revision: string): Promise<string> {
    try {
      return (await git.resolve(revision, { cwd })).commit;
    } catch (error) {
      const { code, message } = error as { code?: string; message: string };
      const unknown = `unknown commit ${revision} in ${repo}; fetch it, or correct ${key}`;
      problems.push(code === "unknown-base" ? unknown : `cannot read the repository ${repo}: ${message}`);
      return "";
    }
  }
  const item = { name: file.slice(0, -3), text: body, folder, repo: cwd, dir: dir || undefined, check };
  const [first, testsFrom] = [await commitOf("start", start || "HEAD"), from && (await commitOf("tests-from", from))];
  if (problems.length > 0) return problems;
  if (!testsFrom) return { ...item, start: first };
  const { globs, paths } = await testsChanged(
    { from: first, to: testsFrom, cwd },
    tests ? tests.split("\n") : undefined,
  );
  if (paths.length === 0)
    return ["no test differs between start and tests-from; correct those, or name the files in tests:"];
  return { ...item, start: first, testsFrom, tests: globs };
}
