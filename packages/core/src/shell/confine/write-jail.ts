// The default level of confinement. It changes nothing but where a command can write, so it needs no proxy and no
// process of its own, and what a command leaves in the background goes on.
import { statSync } from "node:fs";
import { findProgram } from "../../base/programs.ts";
import type { Shell } from "../../base/shell.ts";
import { oneLine } from "../../base/text.ts";
import { type Hiding, isHidden } from "./hiding.ts";
import { trialRemedy } from "./programs.ts";
import { isWritable, type WriteRules } from "./write-rules.ts";

const PROBE_MS = 60_000;
/** To mount, and to see the files as another process does, in `/proc`. Root keeps its other rights, such as reading every file. */
const WAYS_OUT = ["CAP_SYS_ADMIN", "CAP_SYS_PTRACE"];

/** The words to put before a command. */
export function writeJail(rules: WriteRules, hiding: Hiding = []): string[] {
  if (process.platform === "darwin") {
    const lines = rules.map(
      ([path, writable]) => `(${writable ? "allow" : "deny"} file-write* (subpath ${JSON.stringify(path)}))`,
    );
    for (const [path, hidden] of hiding)
      lines.push(`(${hidden ? "deny" : "allow"} file-read-data (subpath ${JSON.stringify(path)}))`);
    return ["/usr/bin/sandbox-exec", "-p", `(version 1) (allow default) (deny file-write*) ${lines.join(" ")}`];
  }
  const paths = [...new Set([...rules, ...hiding].map(([path]) => path))].sort((a, b) => a.length - b.length);
  const binds = paths.flatMap((path) => {
    if (!isHidden(hiding, path)) return [isWritable(rules, path) ? "--dev-bind-try" : "--ro-bind-try", path, path];
    const stats = hiding.some(([own]) => own === path) ? statSync(path, { throwIfNoEntry: false }) : undefined;
    return !stats ? [] : stats.isDirectory() ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  });
  const dropped = process.getuid?.() === 0 ? WAYS_OUT.flatMap((right) => ["--cap-drop", right]) : [];
  return [findProgram("bwrap") ?? "bwrap", "--ro-bind", "/", "/", ...binds, ...dropped, "--"];
}

/** Why this machine cannot confine writes, with the remedy, if it cannot. */
export async function writeJailObstacle(shell: Shell, signal?: AbortSignal): Promise<string | undefined> {
  if (process.platform !== "darwin" && !findProgram("bwrap"))
    return "the PATH lacks bwrap; install it (sudo apt-get install bubblewrap)";
  const trial = [...writeJail([["/dev", true]]), "/bin/sh", "-c", ":"];
  const { code, stderr } = await shell.run(trial, { cwd: "/", signal, timeoutMs: PROBE_MS });
  return code === 0 ? undefined : `${oneLine(stderr, 300) || `a trial ended with exit code ${code}`}; ${trialRemedy()}`;
}
