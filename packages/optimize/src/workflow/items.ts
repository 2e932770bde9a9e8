import { OptimizeError } from "../errors.ts";
import { parseItem } from "./item-file.ts";
import { program } from "./shell.ts";

export interface Item {
  /** The file's name without `.md`. */
  name: string;
  text: string;
  /** An absolute path. */
  repo: string;
  /** A full commit id, so that a branch that moves during the search changes no item. */
  start: string;
  check?: string;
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
const LOCATE = `cd -P -- "$1" || exit ${NO_FOLDER}
[ -e .git ] || exit ${NOT_TOP}
pwd -P`;

/** Reads every item before it reports a problem, so that one try names them all. `tooFew` gives the complaint about a count. */
export async function loadItems(folder: string, tooFew: (count: number) => string | undefined): Promise<Item[]> {
  const listed = await exec(program(LIST, folder), { label: `list ${folder}` });
  if (listed.code !== 0) throw new OptimizeError("bad-items", `cannot open the items folder ${folder}; check --items`);
  const files = listed.stdout.split("/").slice(0, -1).sort();

  const items: Item[] = [];
  const problems: string[] = [];
  for (const file of files) {
    const loaded = await loadItem(folder, file);
    if (Array.isArray(loaded)) problems.push(...loaded.map((problem) => `  ${file}: ${problem}`));
    else items.push(loaded);
  }

  const shortage = tooFew(files.length);
  if (problems.length > 0) {
    const lines = [
      `bad items in ${folder}; fix them and start a new run`,
      ...problems,
      ...(shortage ? [shortage] : []),
    ];
    throw new OptimizeError("bad-items", lines.join("\n"));
  }
  if (shortage) throw new OptimizeError("too-few-items", shortage);
  return items;
}

/** The item, or its problems. */
async function loadItem(folder: string, file: string): Promise<Item | string[]> {
  const read = await exec(program(READ, `${folder}/${file}`), { label: `read ${file}` });
  if (read.code !== 0) return [`cannot read it: ${read.stderr.trim()}`];
  const { repo, start, check, body, ignored, problems } = parseItem(read.stdout);
  if (ignored.length > 0) warn(`${file}: ignoring ${ignored.join(", ")}; the keys are repo, start and check`);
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

  const cwd = stdout.slice(0, -1);
  try {
    const { commit } = await git.resolve(start || "HEAD", { cwd });
    return problems.length > 0 ? problems : { name: file.slice(0, -3), text: body, repo: cwd, start: commit, check };
  } catch (error) {
    const { code, message } = error as { code?: string; message: string };
    const unknown = `unknown commit ${start || "HEAD"} in ${repo}; fetch it, or correct start`;
    return [...problems, code === "unknown-base" ? unknown : `cannot read the repository ${repo}: ${message}`];
  }
}
