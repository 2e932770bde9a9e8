// A ship against one run of the project's suite, on real toolchains. The model is scripted and answers at once.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { agentDir, startModelServer } from "../test/support/model-server.ts";
import { shipHandler } from "../test/support/ship-script.ts";
import { git, removeTempDirs, tempDir, tempRepo, writeFiles } from "../test/support/temp.ts";
import { user } from "./contenders.ts";
import { measure, median } from "./measure.ts";
import { PROJECTS, type Project } from "./projects.ts";

const TARGET = 1.5;
const { ROUNDS = 3, TESTS = 40 } = process.env;

const config = "[user]\nname = Bench\nemail = bench@example.invalid\n[init]\ndefaultBranch = main\n";
process.env.GIT_CONFIG_GLOBAL = join(tempDir({ gitconfig: config }), "gitconfig");

function timed(command: string, cwd: string): number {
  const began = performance.now();
  execSync(command, { cwd, stdio: "pipe" });
  return performance.now() - began;
}

async function take(name: string, project: Project): Promise<void> {
  const cwd = tempRepo(project.files(Number(TESTS)));
  const { dependencies, settings } = project.prepare(cwd);
  let change: Record<string, string> = {};
  const server = await startModelServer(shipHandler({ answers: { verdict: "SHIP" }, files: () => change }));
  const { run } = user(cwd, { PI_CODING_AGENT_DIR: agentDir(server) });
  await measure(run("init"));
  const file = join(cwd, ".workflows/config.json");
  const commands = { ...JSON.parse(readFileSync(file, "utf8")), confine: undefined, message: undefined, ...settings };
  writeFiles(cwd, { ".workflows/config.json": JSON.stringify(commands) });
  git(cwd, "add", "--all");
  git(cwd, "commit", "--quiet", "--message", "Lock");
  timed(`${commands.install ?? "true"} && ${commands.check}`, cwd);

  const [ships, suites, lands]: [number[], number[], number[]] = [[], [], []];
  try {
    for (let round = 0; round <= Number(ROUNDS); round++) {
      change = project.change(round);
      const shipped = await measure(run("ship", `Add part ${round}`, "--json"));
      const { runId, result } = JSON.parse(shipped.stdout.trim().split("\n").at(-1) as string);
      if (!result.checked || result.evidence.newTests === "pass-on-base" || result.warnings.length > 0)
        throw new Error(shipped.stdout);
      ships.push(shipped.ms);
      lands.push((await measure(run("land", runId))).ms);
      suites.push(timed(commands.check, cwd));
    }
  } finally {
    await server.close();
  }
  const [suite, later] = [median(suites), median(ships.slice(1))];
  const times = [suite, ships[0] as number, later, median(lands)].map((ms) => `${(ms / 1000).toFixed(1)} s`);
  console.log(`| ${name}, ${dependencies} | ${times.join(" | ")} | ${(later / suite).toFixed(2)}× |`);
  if (later / suite > TARGET) process.exitCode = 1;
}

try {
  const asked = process.argv.slice(2);
  console.log("| Project | The suite | The first ship | A later ship | Its landing | A later ship against the suite |");
  console.log("| --- | --- | --- | --- | --- | --- |");
  for (const [name, project] of Object.entries(PROJECTS))
    if (asked.length === 0 || asked.includes(name)) await take(name, project);
} finally {
  removeTempDirs();
}
