// Ships a project's real commits again, as they were and spoiled, and counts what the proof says of them.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { markedLines, type Result, resultOf, startRun } from "../packages/core/src/index.ts";
import { scriptedModel } from "../packages/core/src/testing/index.ts";
import { git, removeTempDirs, tempDir } from "../test/support/temp.ts";
import { median } from "./measure.ts";
import { type Spoiled, spoil } from "./spoil.ts";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: text, install: text, "test-files": text, "test-report": text, last: text, skip: text },
});
const [clone] = positionals;
if (!clone || !values.check) throw new Error("give the path of a clone, and --check <command>");
const SOURCE = /\.([jt]s|py|rs|c)$/;

const config = "[user]\nname = Bench\nemail = bench@example.invalid\n";
process.env.GIT_CONFIG_GLOBAL = join(tempDir({ gitconfig: config }), "gitconfig");
const [cwd, runsDir] = [tempDir(), tempDir()];
execFileSync("git", ["clone", "--quiet", clone, cwd]);

/** The implementer brings in the commit's files, and the reviewer opens the patch and approves. */
async function ship(commit: string, edit?: (top: string) => Spoiled | undefined) {
  let spoiled: Spoiled | undefined;
  const model = scriptedModel(({ profile, cwd: top }) => {
    if (profile !== "implementer") return { text: "Fine.", verdict: "SHIP" };
    git(top, "restore", "--source", commit, "--worktree", "--staged", ".");
    spoiled = edit?.(top);
    return { text: "Done.", notes: [] };
  });
  const { check, install, "test-files": testFiles, "test-report": testReport } = values;
  const began = performance.now();
  const outcome = await startRun("ship", {
    ...{ cwd, runsDir, scriptedModel: model, base: `${commit}^`, quick: true, install, testFiles, testReport },
    args: { item: "Replay", check, rounds: 1 },
  });
  const result: Result = outcome.status === "finished" ? resultOf(outcome.result) : {};
  // A scripted reviewer has no tools.
  const warnings = (result.warnings ?? []).filter((warning) => !warning.startsWith("the patch was too long"));
  spawnSync("git", ["worktree", "remove", "--force", join(runsDir, outcome.runId, "worktree")], { cwd });
  return { result, warnings, spoiled, seconds: (performance.now() - began) / 1000 };
}

try {
  const [times, counts] = [[] as number[], { commits: 0, warned: 0, spoiled: 0, found: 0 }];
  const history = git(cwd, "rev-list", "--no-merges", "--min-parents=1", `--skip=${values.skip ?? 0}`, "HEAD");
  for (const commit of history.split("\n")) {
    if (counts.commits === Number(values.last ?? 15)) break;
    const files: string[] = git(cwd, "diff", "--name-only", `${commit}^`, commit).split("\n");
    if (!files.some((file) => SOURCE.test(file))) continue;
    const real = await ship(commit);
    if (real.result.status !== "shipped" || real.result.evidence?.base !== "passed") continue;
    times.push(real.seconds);
    counts.commits++;
    if (real.warnings.length > 0) counts.warned++;
    for (const warning of real.warnings) console.log(`${commit.slice(0, 8)} as it was: ${warning}`);

    const { result, warnings, spoiled } = await ship(commit, (top) => spoil(top, files, counts.commits));
    // What the check refuses needs no warning.
    if (!spoiled || result.status !== "shipped") continue;
    const { path, lines, how } = spoiled;
    const isMarked = markedLines(result.evidence).some(
      (one) => one.path === path && one.line >= lines[0] && one.line <= lines[1],
    );
    const isFound = isMarked || warnings.some((warning) => warning.includes(path) && !real.warnings.includes(warning));
    counts.spoiled++;
    if (isFound) counts.found++;
    console.log(`${commit.slice(0, 8)} ${isFound ? "found" : "MISSED"}: ${how} at ${path}:${lines[0]}`);
  }
  const { commits, warned, spoiled, found } = counts;
  console.log(`${warned} of ${commits} real commits got a warning, and ${found} of ${spoiled} spoiled ones were found`);
  console.log(`a real commit took ${median(times)?.toFixed(1)} s, and ${Math.max(...times).toFixed(1)} s at most`);
} finally {
  removeTempDirs();
}
