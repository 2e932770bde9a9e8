import type { ChangedFile } from "./api.ts";
import { namesIn } from "./check-words.ts";
import type { Work } from "./work.ts";

/** Where the common languages keep their tests, and the files that say which of them run. */
const DEFAULT_GLOBS = [
  "{test,tests,Test,Tests,spec,specs,__tests__,__snapshots__,__mocks__,testdata,e2e}",
  "*.{test,spec,cy,Tests}.*",
  "*.Tests",
  "*{_test,_tests,_spec,-test,_unittest}.*",
  "test_*.*",
  "{test,tests}.*",
  "*{Test,Tests,Spec}.{java,kt,scala,groovy,cs,fs,php,swift}",
  "*.{bats,feature,snap}",
  "{conftest.py,pytest.ini,tox.ini,phpunit.xml,phpunit.xml.dist,.rspec,.mocharc.*}",
  "{jest,vitest,playwright,cypress,karma}.{config,conf}.*",
];
/** A check that calls more scripts than this is not followed further. */
const MAX_SCRIPTS = 30;

type Side = { paths: string[]; texts: Record<string, string> };
type Package = { scripts?: Record<string, string> } | null;
type Manifests = Map<string, { before: Package; after: Package; used: Set<string> }>;

/**
 * The tests that the change `edited` (changed or deleted) and has `written` (added or changed), each as the files to
 * take from the other side. Of a package.json only the scripts are taken, since the code needs its own dependencies.
 */
export async function changedTests(work: Work): Promise<{ edited: Side; written: Side }> {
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
  return { edited, written };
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
