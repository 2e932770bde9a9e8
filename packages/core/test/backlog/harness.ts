// Items whose titles say what their agents do. Each reply depends on its request and its files alone.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PASSES, shipTurn } from "../../../../test/support/ship-script.ts";
import { git, tempDir, tempRepo, writeFiles } from "../../../../test/support/temp.ts";
import { resumeRun, startRun } from "../../src/index.ts";
import { scriptedModel, throws, usage } from "../../src/testing/index.ts";

/** Passes unless two items have claimed the same port. */
const CHECK = 'test -z "$(cat ./*.port | sort | uniq -d)"';
export const FILES = { "list.txt": "start\n", "base.port": "1\n" };

const noted = (text) => ({ text, notes: [] });

/**
 * A title is `<kind> <name>`. `add` writes a file of its own. `list` conflicts with any other `list`, and `port` breaks
 * the check together with any other `port`. `stubborn-list` and `stubborn-port` do too, and are never mended. `block`
 * changes nothing, `poor` never gets past the reviewer, `zero` scores 0, and `crash` meets a provider's error.
 */
function answer({ prompts, cwd, label, schema, profile }) {
  const { step, subject } = shipTurn(prompts);
  const [kind, name] = subject.split(" ");
  const list = () => readFileSync(join(cwd, "list.txt"), "utf8");
  if (label === "resolve") {
    if (kind === "list") writeFiles(cwd, { "list.txt": list().replace(/^[<|=>]{7}.*\n/gm, "") });
    return noted("Kept both.");
  }
  if (profile === "implementer") {
    if (kind === "crash") return throws("no route");
    const again = existsSync(join(cwd, `${name}.txt`));
    if (kind !== "block") writeFiles(cwd, { [`${name}.txt`]: `${prompts[0].length}\n` });
    if (kind.endsWith("list") && !again) writeFiles(cwd, { "list.txt": `${list()}${name}\n` });
    if (kind.endsWith("port")) writeFiles(cwd, { [`${name}.port`]: again && kind === "port" ? `${name}\n` : "80\n" });
    return noted(kind === "block" ? "Which one?" : "Done.");
  }
  if (profile === "judge") return { answers: kind === "zero" ? PASSES.with(0, "FAIL") : PASSES, findings: [] };
  if (schema?.properties?.verdict) return { text: "Fine.", verdict: kind === "poor" ? "FIX" : "SHIP" };
  if (step === "verdict") return kind === "poor" ? "FIX" : "SHIP";
  return schema ? noted("Go on.") : "Fine.";
}

/** `items` are files by name. Each request costs a dollar. `first` may answer a request, or hold it up. */
export function project(items = {}, { cwd = tempRepo(FILES), runsDir = tempDir(), first } = {}) {
  const folder = tempDir(Object.fromEntries(Object.entries(items).map(([name, text]) => [`${name}.md`, text])));
  const requests = [];
  const lines = [];
  const model = scriptedModel(async (request) => {
    const given = await first?.(request);
    request.signal.throwIfAborted();
    requests.push(request);
    return usage(given ?? answer(request), 10, 1);
  });
  const onEvent = (event) => ["log", "warning"].includes(event.type) && lines.push(event.text ?? event.message);
  const shared = { runsDir, scriptedModel: model, onEvent };
  return {
    ...{ cwd, runsDir, folder, requests, lines },
    start: (workflow, options) => startRun(workflow, { cwd, ...shared, ...options }),
    backlog: ({ args, ...options } = {}) =>
      startRun("backlog", { cwd, ...shared, ...options, args: { folder, check: CHECK, ...args } }),
    resume: ({ runId }, options) => resumeRun(runId, { ...shared, ...options }),
    subjects: (branch) => git(cwd, "log", "--reverse", "--format=%s", `main..${branch}`).split("\n").filter(Boolean),
    branches: () => git(cwd, "branch", "--format=%(refname:short)").split("\n"),
    worktrees: () => git(cwd, "worktree", "list").split("\n").length - 1,
  };
}

export function statuses({ result }) {
  return Object.fromEntries(result.items.map(({ name, status }) => [name, status]));
}

/** The commits of a branch that have two claims on one port, or conflict markers. */
export function brokenCommits(cwd, branch) {
  const commits = git(cwd, "rev-list", `main..${branch}`).split("\n").filter(Boolean);
  return commits.filter((commit) => {
    const lines = git(cwd, "grep", "-h", "", commit, "--", "*.port", "list.txt").split("\n");
    return lines.filter((line) => line === "80").length > 1 || lines.some((line) => line.startsWith("<<<<<<<"));
  });
}
