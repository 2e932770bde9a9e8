import type { ChangedFile } from "./api.ts";
import { namesIn } from "./check-words.ts";
import type { Work } from "./work.ts";

/** The usual names of files that a runner can be given. */
const TEST_FILES = [
  "*.{test,spec,cy,Tests}.*",
  "*{_test,_tests,_spec,-test,_unittest}.*",
  "test_*.*",
  "{test,tests}.*",
  "*{Test,Tests,Spec}.{java,kt,scala,groovy,cs,fs,php,swift}",
  "*.{bats,feature}",
  "/tests/*.rs",
];
/** Where the common languages keep their tests, and the files that say which of them run. */
const DEFAULT_GLOBS = [
  ...TEST_FILES,
  "{test,tests,Test,Tests,spec,specs,__tests__,__snapshots__,__mocks__,testdata,e2e}",
  "*.{Tests,snap}",
  "{conftest.py,pytest.ini,tox.ini,phpunit.xml,phpunit.xml.dist,.rspec,.mocharc.*}",
  "{jest,vitest,playwright,cypress,karma}.{config,conf}.*",
];
const CODE = /\.([cm]?[jt]sx?|py|rb|php|exs|go|rs|java|kt|scala|groovy|cs|fs|swift|sh|bats|feature)$/;
/** With such a word, lines at the end of a file may reach the tests above them. */
const REACHES_BACK =
  /only|skip|ignore|exit|mock|patch|stub|spy|before|after|set_?up|tear_?down|fixture|\b(fit|fdescribe|del)\b/i;
/** A new test in a block of its own. Any other statement at the top could run before the old tests. */
const STARTS_TEST = /^(\s|$|[})\]]|\/\/|#|(test|it|describe)[(.]|(async )?def test|func Test|fn )/;
const EMPTY_TREE = {
  sha1: "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
  sha256: "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
};
/** A check that calls more scripts than this is not followed further. */
const MAX_SCRIPTS = 30;

type Side = { paths: string[]; texts: Record<string, string> };
type Package = { scripts?: Record<string, string> } | null;
type Manifests = Map<string, { before: Package; after: Package; used: Set<string> }>;

/**
 * The tests that the change `edited` (changed or deleted) and has `written` (added or changed), each as the files to
 * take from the other side. Of a package.json only the scripts are taken, since the code needs its own dependencies.
 * `files` are those among them that can be run by their names.
 */
export async function changedTests(
  work: Work,
): Promise<{ edited: Side; written: Side; files: string[]; all: string[] }> {
  const range = { from: work.base, to: work.head };
  const all = await git.changes(range);
  const matched = await git.changes({ ...range, globs: work.settings.tests ?? DEFAULT_GLOBS });
  const { files, manifests } = await checkDefinition(work, all);
  const tests = all.filter(({ path }) => files.has(path) || matched.some((test) => test.path === path));
  const but = (left: string): Side => ({
    paths: tests.filter(({ status }) => status !== left).map(({ path }) => path),
    texts: {},
  });
  const [edited, written] = [but("added"), but("deleted")];
  const named = tests.length > 0 ? await git.changes({ ...range, globs: TEST_FILES }) : [];
  const runnable = tests.flatMap(({ path }) =>
    CODE.test(path) && !files.has(path) && named.some((one) => one.path === path) ? path : [],
  );
  for (const { path, status } of tests) {
    if (status === "modified" && runnable.includes(path) && (await hasOnlyGained(path, work)))
      edited.paths.splice(edited.paths.indexOf(path), 1);
  }

  for (const [path, { before, after, used }] of manifests) {
    if (!before || !after || [...used].every((name) => before.scripts?.[name] === after.scripts?.[name])) continue;
    for (const [side, onto, from] of [
      [edited, after, before],
      [written, before, after],
    ] as const) {
      side.paths = [...new Set([...side.paths, path])];
      side.texts[path] = JSON.stringify({ ...onto, scripts: from.scripts }, null, 2);
    }
  }
  return { edited, written, files: runnable, all: matched.map(({ path }) => path) };
}

/** The files of a commit that are tests. */
export async function testsIn(commit: string): Promise<string[]> {
  const globs = (await settings()).tests ?? DEFAULT_GLOBS;
  const all = await git.changes({
    from: commit.length === 40 ? EMPTY_TREE.sha1 : EMPTY_TREE.sha256,
    to: commit,
    globs,
  });
  return all.map(({ path }) => path);
}

/**
 * The files of a range that are tests, and the `globs` that say so. `runnable` are those to give to a runner: the ones
 * with a test's name, or else all that are code.
 */
export async function testsChanged(
  range: { from: string; to: string; cwd?: string },
  given?: string[],
): Promise<{ globs: string[]; paths: string[]; runnable: string[] }> {
  const globs = given ?? DEFAULT_GLOBS;
  const tests = await git.changes({ ...range, globs });
  const code = tests.flatMap(({ path, status }) => (status !== "deleted" && CODE.test(path) ? path : []));
  const named = code.length > 1 ? await git.changes({ ...range, globs: TEST_FILES }) : [];
  const usual = code.filter((path) => named.some((one) => one.path === path));
  return { globs, paths: tests.map(({ path }) => path), runnable: usual.length > 0 ? usual : code };
}

/** Whether a file is as it was, with new tests below the old ones. */
async function hasOnlyGained(path: string, { base, head }: Work): Promise<boolean> {
  const [before, after] = [await git.read(path, { commit: base }), await git.read(path, { commit: head })];
  if (!before?.endsWith("\n") || !after?.startsWith(before)) return false;
  const added = after.slice(before.length);
  const redefines = [...added.matchAll(/\b(?:def|function|class|func|fn) (\w+)/g)].some(([whole]) =>
    new RegExp(`${whole}\\b`).test(before),
  );
  const goesOn = /^[ \t]+(?![ \t]|def test|async def test|@)/.test(added.replace(/^\s*\n/, ""));
  return (
    !redefines && !goesOn && !REACHES_BACK.test(added) && added.split("\n").every((line) => STARTS_TEST.test(line))
  );
}

/** The files that the check runs, and the scripts of each package.json that it uses, as the base has them. */
async function checkDefinition(
  { check = "", base, head }: Work,
  changes: ChangedFile[],
): Promise<{ files: Set<string>; manifests: Manifests }> {
  const files = new Set<string>();
  const manifests: Manifests = new Map();
  const packages = changes
    .filter(({ path, status }) => status === "modified" && /(^|\/)package\.json$/.test(path))
    .map(({ path }) => ({ path, cwd: path.replace(/\/?package\.json$/, "") }));
  const commands = [{ text: check, folder: worktree?.dir ?? "" }];
  for (const [index, { text, folder }] of commands.entries()) {
    if (index > MAX_SCRIPTS) break;
    const names = namesIn(text, folder).flatMap((name) =>
      name.anyPackage ? packages.map((place) => ({ ...name, ...place })) : [name],
    );
    for (const { path, script, isShell, cwd } of names) {
      if (script === undefined) {
        const inner = isShell && !files.has(path) && (await git.read(path, { commit: base }));
        if (inner && !/^#!(?!.*sh\b)/.test(inner)) commands.push({ text: inner, folder: cwd });
        files.add(path);
        continue;
      }
      if (!manifests.has(path)) {
        const before = await readJson(path, base);
        const after = changes.some((change) => change.path === path) ? await readJson(path, head) : before;
        manifests.set(path, { before, after, used: new Set() });
      }
      const { before, used } = manifests.get(path) ?? { used: new Set() };
      for (const name of [`pre${script}`, script, `post${script}`].filter((one) => !used.has(one))) {
        used.add(name);
        if (typeof before?.scripts?.[name] === "string") commands.push({ text: before.scripts[name], folder: cwd });
      }
    }
  }
  return { files, manifests };
}

async function readJson(path: string, commit: string): Promise<Package> {
  const text = await git.read(path, { commit });
  try {
    return JSON.parse(text?.replace(/^\uFEFF/, "") ?? "null");
  } catch {
    return null;
  }
}
