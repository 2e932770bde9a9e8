import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { memoryStore } from "@workflows/store";
import { describeError, errorCode } from "../../base/errors.ts";
import type { Shell } from "../../base/shell.ts";
import type { Settings } from "../../journal/entries.ts";
import { UNPROTECTED } from "../../shell/confine/agents.ts";
import { checkConfinement } from "../../shell/confine/confinement.ts";
import { writeJailObstacle } from "../../shell/confine/write-jail.ts";
import { openGitHub } from "../../workspace/github.ts";

const MINIMUM = { "Node.js": "22.19", glibc: "2.34" };
const GH_TIMEOUT_MS = 20_000;

function atLeast(program: keyof typeof MINIMUM, version: string, remedy: string): string {
  const minimum = MINIMUM[program];
  if (version.localeCompare(minimum, "en", { numeric: true }) >= 0)
    return `${program} ${version} (${minimum} or later is needed)`;
  throw new Error(`${program} ${minimum} or later is needed, and this is ${version}; ${remedy}`);
}

export function lookAtNode(): string {
  return atLeast("Node.js", process.versions.node, "install a newer one from https://nodejs.org");
}

/** Its binary is prebuilt, for macOS, for musl and for a recent glibc. */
export function lookAtSqlite(): string {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  const remedy = "use a newer system or container, such as Ubuntu 22.04, Debian 12 or RHEL 9";
  const glibc = header.glibcVersionRuntime && atLeast("glibc", header.glibcVersionRuntime, remedy);
  try {
    memoryStore().close();
  } catch (cause) {
    throw new Error(`its binary does not load (${(cause as Error).message}); install workflows again`, { cause });
  }
  return glibc ? `it loads, with ${glibc}` : "it loads";
}

export function lookAtRunsDir(runsDir: string): string {
  let nearest = runsDir;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    accessSync(nearest, constants.W_OK);
    if (statSync(nearest).isDirectory()) return `they are saved in ${runsDir}`;
  } catch {
    // Whatever the cause, the remedy is the same.
  }
  throw new Error(`cannot write ${runsDir}; point XDG_STATE_HOME at a folder that you can write`);
}

export async function lookAtGh(shell: Shell, cwd: string, signal?: AbortSignal): Promise<string> {
  const github = openGitHub({
    exec: (argv, given) => shell.run(argv, { ...given, timeoutMs: GH_TIMEOUT_MS }),
    signal,
  });
  try {
    await github.checkLogin(cwd);
    return "it is logged in";
  } catch (cause) {
    const [problem, remedy] =
      errorCode(cause) === "gh-missing"
        ? ["it is not on the PATH", "install it from https://cli.github.com"]
        : ["it has no login that works", "see why with gh auth status, or log in with: gh auth login"];
    throw new Error(`${problem}, but only --pr, --issue and a --repo on GitHub need it; ${remedy}`, { cause });
  }
}

export async function lookAtConfinement(
  { confine }: Settings,
  shell: Shell,
  cwd: string,
  signal?: AbortSignal,
): Promise<string> {
  if (confine === false) return `the config turns it off, so ${UNPROTECTED}`;
  const obstacle = !confine && (await writeJailObstacle(shell, signal));
  if (obstacle) throw new Error(`${UNPROTECTED}: ${obstacle}`);
  const strict = checkConfinement({ cwd, signal });
  if (confine) return strict.then(() => "the strict level works, and the config turns it on");
  const more = await strict.then(
    () => 'for the strict level, pass --confine, or put "confine": true in the config',
    (error: unknown) => `--confine ${describeError(error).message.replace(/, or run with.*/, "")}`,
  );
  return `agents write only to their folder, temporary folders and package caches; ${more}`;
}
