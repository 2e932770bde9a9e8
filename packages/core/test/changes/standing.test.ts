import { expect, test } from "vitest";
import { tempDir } from "../../../../test/support/temp.ts";
import { OTHER_MODEL } from "../../src/base/errors.ts";
import { isSuccess } from "../../src/base/result.ts";
import { commandOf } from "../../src/changes/actions.ts";
import { standingOf } from "../../src/changes/standing.ts";

const work = { repository: process.cwd(), cloned: false, branch: "b", start: "0" };

function facts({ result = {}, run = {}, ...more } = {}, runId = "R") {
  const { status = "shipped" } = result;
  const summary = { runId, workflow: "any", state: "finished", status, usage: { cost: 1.5 }, ...run };
  return { run: summary, result: { status, ...result }, succeeded: !run.state && isSuccess(result), work, ...more };
}

function change(first, more = {}, ...revisions) {
  const runs = [facts(first), ...revisions.map((one, index) => facts(one, `V${index + 1}`))];
  const current = runs.findLast(({ run }, index) => index === 0 || run.status === "shipped");
  const made = { id: "R", runs, current, after: [], fate: "open", onDisk: [runs.at(-1).run.runId], ...more };
  made.members = (first.items ?? []).map(({ status }) =>
    change({ item: { status }, succeeded: status !== "blocked" }, { id: "A", name: "a", stack: made, fate: made.fate }),
  );
  return made;
}

/** The state, and the actions that decide something. */
function told(given) {
  const { state, actions } = standingOf(given);
  const deciding = actions.filter(({ kind, undo }) => undo || !["log", "git", "prune", "drop"].includes(kind));
  return [state, ...deciding.map((action) => commandOf(action).replace("workflows ", ""))];
}

const REVISE = "revise R '<request>'";
const item = (status) => ({ name: "a", runId: "A", status, ...(status === "landed" && { result: {} }) });
const backlog = (status, items, branch) => ({ result: { status, items, branch }, items, succeeded: status === "done" });

test.each([
  ["a clean ship", change({}), ["ready", "land R", REVISE]],
  ["a warning", change({ result: { warnings: ["big"] } }), ["read-first", "land R", REVISE]],
  ["a score of 0", change({ result: { score: 0 } }), ["read-first", REVISE, "land R --force"]],
  ["no proof", change({ result: { checked: false } }), ["read-first", REVISE, "land R --force"]],
  ["a pull request", change({}, { pr: "u" }), ["ready", "land R", REVISE, "revise R --from-pr"]],
  ["a clone", change({ work: { ...work, cloned: true } }), ["ready", "land R --push", REVISE]],
  ["a blocked ship", change({ result: { status: "blocked" } }, { fate: "empty" }), ["stopped", REVISE]],
  [
    "the last round",
    change({ result: { status: "stopped", rounds: 3 }, limits: { rounds: 3 } }),
    ["stopped", REVISE, "resume R --rounds 5"],
  ],
  [
    "the last round, pruned",
    change({ result: { status: "stopped", rounds: 3 }, limits: { rounds: 3 } }, { onDisk: [] }),
    ["stopped", REVISE],
  ],
  ["a revision", change({}, {}, {}), ["ready", "land V1", "revise V1 '<request>'"]],
  ["a revision that changed nothing", change({}, {}, { result: { status: "unchanged" } }), ["ready", "land R", REVISE]],
  [
    "a revision that stopped",
    change({}, {}, { result: { status: "stopped", attempt: "c", rounds: 3 }, limits: { rounds: 3 } }),
    ["stopped", "resume V1 --rounds 5", "revise V1 '<request>'", "land R"],
  ],
  ["a landing", change({}, { landed: { branch: "main", commit: "1" } }), ["landed"]],
  ["a landing under way", change({}, { busy: "L" }), ["landing", "log L --follow", "wait L"]],
  ["a drop", change({}, { dropped: {} }), ["dropped", "drop R --undo"]],
  ["a merge by hand", change({}, { fate: "merged" }), ["landed"]],
  ["a branch that is gone", change({}, { fate: "gone" }), ["done"]],
  ["a script without a worktree", change({ work: undefined }, { fate: undefined }), ["done"]],
  ["a whole backlog", change(backlog("done", [item("landed")])), ["ready", "land R", REVISE, "inbox"]],
  [
    "a part of a backlog",
    change(backlog("partial", [item("landed"), item("blocked")])),
    ["ready", "land R", REVISE, "inbox"],
  ],
  ["a backlog without work", change(backlog("partial", [item("blocked")]), { fate: "empty" }), ["done", "inbox"]],
  ["separate items", change(backlog("done", [item("shipped")], null), { fate: "gone" }), ["done", "inbox"]],
  ["a queued run", change({ run: { queue: {} } }, { fate: undefined }), ["ready", "pull R"]],
  [
    "--max-items",
    change({ result: { status: "stopped", items: [{}, {}], queue: ["c"] }, limits: { maxItems: 2 } }),
    ["stopped", "resume R --max-items 3", REVISE],
  ],
  [
    "a landing that refused one",
    change({ result: { status: "stopped", runs: [item("landed"), { runId: "B", status: "stopped" }] } }),
    ["stopped", "show B"],
  ],
  ["a run at work", change({ run: { state: "running" } }), ["working", "log R --follow", "wait R", "stop R"]],
  [
    "a question",
    change({ run: { state: "waiting" }, questions: [{ id: 2 }] }),
    ["question", "resume R --question 2 --answer '<answer>'", "stop R"],
  ],
])("%s", (_what, given, expected) => {
  expect(told(given)).toEqual(expected);
});

test.each([
  [change({}), true],
  [change({ result: { status: "blocked" } }, { fate: "empty" }), true],
  [change({ run: { state: "failed" } }), true],
  [change({ run: { state: "running" } }), false],
  [change({}, { landed: { branch: "main", commit: "1" } }), false],
])("what has neither landed nor is at work can be dropped: %#", (given, can) => {
  expect(standingOf(given).actions.some(({ kind }) => kind === "drop")).toBe(can);
});

const turn = { call: { id: 4, kind: "ask" }, from: 4 };
const MODEL = "--model '<provider/id>'";

test.each([
  [{}, [""]],
  [{ code: "budget-exhausted", repeated: turn }, ["--budget 3"]],
  [{ code: "request-budget-exhausted" }, ["--max-requests 40"]],
  [{ code: "provider-error", repeated: turn }, ["--from 4", MODEL]],
  [{ remedies: [OTHER_MODEL] }, [""]],
  [{ remedies: [OTHER_MODEL], repeated: turn }, [MODEL]],
  [{ message: "cat src/login.ts --patience failed", repeated: { call: { id: 9, kind: "sh" } } }, ["--reload"]],
  [{ repeated: { call: { id: 9, kind: "sh" }, from: 4 } }, ["--from 4", "--reload"]],
  [{ edited: ["a.js"] }, ["--reload"]],
])("the failure %j is continued with %j", (failure, flags) => {
  const failed = change({ run: { state: "failed" }, failure, limits: { maxRequests: 20 } });
  expect(told(failed)).toEqual(["failed", ...flags.map((flag) => `resume R ${flag}`.trim())]);
});

test.each([".workflows/workflows/land.js", ".workflows/workflows/land.ts", ".workflows/workflows/land.workflow.ts"])(
  "with %s, the landing is that of builtin:land",
  (file) => {
    const cwd = tempDir({ [file]: "log(1);" });
    expect(commandOf(standingOf(change({})).actions[0], { cwd })).toBe("workflows builtin:land R");
  },
);

test("a backlog points to the lines of its items as they are now", () => {
  const marked = (path) => ({ evidence: { weakenings: [{ path, line: 1, what: "skips a test" }] } });
  const made = change(backlog("done", [{ ...item("landed"), result: marked("before.js") }]));
  Object.assign(made.members[0].current.result, marked("revised.js"));
  expect(standingOf(made).reason).toMatch(/^read revised.js:1: it skips a test$/m);
});
