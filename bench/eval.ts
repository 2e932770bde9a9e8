// Finds tasks in a real project, and checks the scoring with two scripted candidates: the real commit, and nonsense.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { type RunOutcome, startRun } from "../packages/core/src/index.ts";
import { scriptedModel } from "../packages/core/src/testing/index.ts";
import { optimizeFolder } from "../packages/optimize/src/folder.ts";
import { parseItem } from "../packages/optimize/src/workflow/item-file.ts";
import { git, removeTempDirs, tempDir, writeFiles } from "../test/support/temp.ts";

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { check: text, install: text, "test-files": text, last: text },
});
const [clone] = positionals;
if (!clone) throw new Error("give the path of a clone, and --check or --test-files");

const config = "[user]\nname = Bench\nemail = bench@example.invalid\n";
process.env.GIT_CONFIG_GLOBAL = join(tempDir({ gitconfig: config }), "gitconfig");
const [cwd, runsDir, items] = [tempDir(), tempDir(), tempDir()];
execFileSync("git", ["clone", "--quiet", clone, cwd]);
const { check, install, "test-files": testFiles, last } = values;
const options = { cwd, runsDir, packages: [optimizeFolder], install, testFiles };

async function timed(start: () => Promise<RunOutcome>): Promise<void> {
  const began = performance.now();
  const outcome = await start();
  if (outcome.status !== "finished") throw new Error(JSON.stringify(outcome));
  console.log(`${outcome.report.join("\n")}\nin ${Math.round((performance.now() - began) / 1000)} s\n`);
}

try {
  await timed(() => startRun("eval", { ...options, args: { write: items, check, last } }));
  const tasks = readdirSync(items).map((file) => parseItem(readFileSync(join(items, file), "utf8")));
  const model = scriptedModel(({ model, prompt, cwd: top }) => {
    const head = git(top, "rev-parse", "HEAD");
    const task = tasks.find(({ start, body }) => start === head && prompt.includes(body));
    const input = execFileSync("git", ["diff", "--binary", head, task?.["tests-from"] ?? ""], {
      cwd,
      maxBuffer: 2 ** 28,
    });
    if (model === "scripted/real") execFileSync("git", ["apply"], { cwd: top, input, stdio: "pipe" });
    else writeFiles(top, { "nonsense.txt": "Colourless green ideas\n" });
    return { text: "Done.", notes: [] };
  });
  const args = { items, candidate: ["real=bare scripted/real", "nonsense=bare scripted/nonsense"], parallel: 2 };
  await timed(() => startRun("eval", { ...options, args, scriptedModel: model, maxRequests: 2 * tasks.length }));
} finally {
  removeTempDirs();
}
