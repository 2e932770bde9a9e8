// Finds the commits that make a task: their tests fail before them, and pass after them.
import { OptimizeError } from "../errors.ts";
import type { Item } from "../workflow/items.ts";
import { beforeThe, CHECK_TIMEOUT_MS, outputEnd } from "../workflow/ship-item.ts";
import { counted } from "./words.ts";

export interface Found {
  tasks: Item[];
  /** How many commits were looked at, and how many of them were passed over for each reason. */
  commits: number;
  passedOver: Partial<Record<Reason, number>>;
  /** Why there are fewer tasks than were wanted. */
  shortage?: string;
}

/** Each completes "3 commits …". */
export const REASONS = {
  noParent: "with no parent here",
  noTests: "with no change to a test",
  noSource: "with no change to the source",
  repeats: "with the subject and the files of another task",
  setUpFails: "where the install or the set-up fails",
  failsAfter: "whose tests fail after the commit",
  ranNoTest: "where no test ran",
  otherCopy: "whose tests ran on another copy of the project",
  passesBefore: "whose tests pass before the commit",
  flaky: "whose two tries disagree",
} as const;
type Reason = keyof typeof REASONS;
type Refusal = { reason: Reason; detail?: string };

const COMMITS_FOR_EACH = 100;
/** Old commits stop building with today's tools, and so does all that lies before them. */
const BROKEN_IN_A_ROW = 15;
const PROSE = /\.(md|rst|adoc)$/i;
/** They say who made the commit or how it was judged, and some name the answer. */
const TRAILER =
  /^([\w-]+-by|Change-Id|Rounds|Judge|Checked(-Tree)?|Backlog-Item): .*\n?|^\(cherry picked from .*\n?/gim;

export async function findTasks(wanted: number, project: Settings & { check?: string }): Promise<Found> {
  if (!project.check?.trim() && !project.testFiles) {
    const remedy = 'give --test-files, such as "pytest {files}", or --check, or let workflows init find them';
    throw new OptimizeError(
      "bad-option",
      `eval has to run the project's tests, and has no command for that; ${remedy}`,
    );
  }
  phase("find tasks");
  const max = wanted * COMMITS_FOR_EACH;
  const history = await git.log({ to: "HEAD", max });
  const found: Found = { tasks: [], commits: 0, passedOver: {} };
  const taken = new Set<string>();
  let [broken, detail]: [number, string | undefined] = [0, undefined];
  for (const commit of history) {
    found.commits++;
    const task = await taskOf(commit, project, taken);
    if ("reason" in task) {
      found.passedOver[task.reason] = (found.passedOver[task.reason] ?? 0) + 1;
      if (task.detail !== undefined && ++broken === 1) detail = `At ${commit.commit.slice(0, 7)}, ${task.detail}`;
      if (task.reason === "passesBefore") broken = 0;
    } else {
      broken = 0;
      log(`task ${found.tasks.push(task)} of ${wanted}: ${task.name}`);
    }
    if (found.tasks.length === wanted) return found;
    if (broken === BROKEN_IN_A_ROW)
      return {
        ...found,
        shortage: `the search ended, since the tests of ${broken} commits in a row do not pass. ${detail}`,
      };
  }
  const end = history.length === max ? `the search ends after ${counted(max, "commit")}` : "the history has no more";
  return { ...found, shortage: found.tasks.length === 0 && detail ? `${end}. ${detail}` : end };
}

async function taskOf(
  logged: LoggedCommit,
  project: Settings & { check?: string },
  taken: Set<string>,
): Promise<Item | Refusal> {
  const { commit, parent, subject, body } = logged;
  if (!parent) return { reason: "noParent" };
  const dir = (project.dir ?? "").replace(/^\.(\/|$)|\/+$/g, "");
  const within = (paths: string[]): string[] => paths.filter((path) => !dir || path.startsWith(`${dir}/`));
  const range = { from: parent, to: commit };
  const { globs, paths, runnable } = await testsChanged(range, project.tests);
  if (within(paths).length === 0) return { reason: "noTests" };
  const changes = await git.changes(range);
  if (changes.every(({ path }) => paths.includes(path) || PROSE.test(path))) return { reason: "noSource" };
  // A fix that was also made on another branch would count twice.
  const signature = JSON.stringify([subject.replace(/\s*\(#\d+\)$/, ""), changes.map(({ path }) => path)]);
  if (taken.has(signature)) return { reason: "repeats" };

  const files = within(runnable).map((path) => path.slice(dir ? dir.length + 1 : 0));
  const some = someTests(project.testFiles, files);
  const how = { fresh: true, verbatim: true, dir };
  const after = (command: string): Promise<CheckResult> =>
    git.check(command, { ...how, commit, timeoutMs: CHECK_TIMEOUT_MS });
  let refusal: Refusal = { reason: "noTests" };
  // A changed file may be a helper that the runner refuses, and then the whole check serves.
  for (const check of [some, project.check?.trim()]) {
    if (!check) continue;
    const first = await after(check);
    const fault = faultOf(check, first);
    if (fault?.reason === "setUpFails") return fault;
    refusal = fault ?? refusal;
    if (fault) continue;
    const old = { ...how, commit: parent, testsFrom: commit, globs, ...beforeThe(first) };
    const before = await git.check(check, old);
    if (before.setUpFailed) return { reason: "setUpFails" };
    if (before.code === 0) return { reason: "passesBefore" };
    // A run does not repeat a command on the same files, so the second tries differ by a space.
    const [beforeAgain, afterAgain] = [await git.check(` ${check}`, old), await after(` ${check}`)];
    if (beforeAgain.code === 0 || afterAgain.code !== 0 || first.tries + afterAgain.tries > 2)
      return { reason: "flaky" };
    taken.add(signature);
    const text = `${subject}\n\n${body.replace(TRAILER, "")}`.trim();
    return { name: nameOf(logged), text, start: parent, dir: dir || undefined, check, testsFrom: commit, tests: globs };
  }
  return refusal;
}

/** Of a run that should have passed. */
function faultOf(command: string, result: CheckResult): Refusal | undefined {
  const [{ code, setUpFailed, ranNoTest, otherCopy }, output] = [result, outputEnd(result)];
  if (setUpFailed) return { reason: "setUpFails", detail: `the install or the set-up ended with:\n${output}` };
  const advice = "a fresh checkout gets its dependencies from --install";
  if (code !== 0)
    return { reason: "failsAfter", detail: `${command} ended with exit code ${code} (${advice}):\n${output}` };
  if (ranNoTest) return { reason: "ranNoTest", detail: `${command} ran no test` };
  return otherCopy ? { reason: "otherCopy", detail: otherCopy } : undefined;
}

function nameOf({ commit, subject }: LoggedCommit): string {
  const words = [...subject.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")].slice(0, 40).join("");
  return `${words}-${commit.slice(0, 7)}`.replace(/^-|-(?=-)/g, "");
}
