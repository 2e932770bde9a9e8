// Saves an unfinished run of this release in test/fixtures/runs/<name>, for the tests of later releases to resume.
// It is a `ship` on real Pi sessions with a scripted model, killed in round 2 after the implementer has written its file.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import Database from "better-sqlite3";
import { FORMAT_VERSION } from "../packages/store/src/migrations.ts";
import { agentDir, startModelServer } from "../test/support/model-server.ts";
import { shipHandler, shipTurn } from "../test/support/ship-script.ts";
import { removeTempDirs, tempDir, writeFiles } from "../test/support/temp.ts";
import { ROOT } from "./lib/manifests.ts";

const home = tempDir({
  ".gitconfig": "[user]\nname = Test\nemail = test@example.invalid\n[init]\ndefaultBranch = main\n",
  "project/README.md": "# Sample\n",
});
const project = join(home, "project");
const env = { PATH: process.env.PATH, HOME: home, TZ: "UTC", GIT_CONFIG_NOSYSTEM: "1", PI_OFFLINE: "1" };
const git = (cwd: string, ...args: string[]): string => execFileSync("git", args, { cwd, env, encoding: "utf8" });

/** Gives the folder of Pi's settings. */
async function shipUntilKilled(): Promise<string> {
  const reply = shipHandler();
  const server = await startModelServer((request: { userTexts: string[]; lastToolResults: unknown[] }) => {
    const { step, round } = shipTurn(request.userTexts);
    if (step !== "implement" || round !== 2 || request.lastToolResults.length === 0) return reply(request);
    child.kill("SIGKILL");
    return { hang: "headers" };
  });
  const settings = agentDir(server);
  const child = spawn(process.execPath, [join(ROOT, "packages/cli/dist/bin.js"), "ship", "Add a greeting"], {
    cwd: project,
    env: { ...env, PI_CODING_AGENT_DIR: settings },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const [code, signal] = await once(child, "close");
  await server.close();
  if (signal !== "SIGKILL") throw new Error(`ship ended with exit code ${code} before round 2`);
  return settings;
}

/** As SQL, a store can be reviewed, and its paths replaced. */
function dump(file: string): string {
  const db = new Database(file);
  const rows = (sql: string): string[] => db.prepare(sql).pluck().all() as string[];
  const inserts = rows("SELECT name FROM sqlite_schema WHERE type = 'table'").flatMap((table) => {
    const values = rows(`SELECT 'quote("' || name || '")' FROM pragma_table_info('${table}')`).join(" || ', ' || ");
    return rows(`SELECT 'INSERT INTO ${table} VALUES (' || ${values} || ')' FROM ${table}`);
  });
  const pragmas = ["journal_mode", "application_id", "user_version"].map(
    (name) => `PRAGMA ${name} = ${db.pragma(name, { simple: true })}`,
  );
  const schema = rows("SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL");
  db.close();
  return `${[...pragmas, "BEGIN", ...schema, ...inserts, "COMMIT"].join(";\n")};\n`;
}

try {
  git(project, "init", "--quiet");
  git(project, "add", "--all");
  git(project, "commit", "--quiet", "--message", "Start");
  const settings = await shipUntilKilled();

  const runs = join(home, ".local/state/workflows/runs");
  const runId = readdirSync(runs)[0] as string;
  const run = join(runs, runId);
  const store = dump(join(run, "durable.sqlite"))
    .replaceAll(runs, "/saved/runs")
    .replaceAll(project, "/saved/project")
    .replaceAll(settings, "/saved/pi")
    .replaceAll(`${ROOT}/`, "/saved/install/");
  const left = [tmpdir(), homedir()].find((path) => store.includes(`${path}/`));
  if (left) throw new Error(`the store still holds a path under ${left}; replace it in scripts/save-run.ts`);

  const target = join(ROOT, "test/fixtures/runs", process.argv[2] ?? `format-${FORMAT_VERSION}`);
  rmSync(target, { recursive: true, force: true });
  writeFiles(target, {
    "run-id": `${runId}\n`,
    "store.sql": store,
    "project.fast-export": git(project, "fast-export", "--all"),
    "uncommitted.patch": git(join(run, "worktree"), "diff", "HEAD"),
    ...Object.fromEntries(
      globSync("*.patch", { cwd: run }).map((name) => [`run/${name}`, readFileSync(join(run, name))]),
    ),
  });
  console.log(`Saved run ${runId} in ${target}`);
} finally {
  removeTempDirs();
}
