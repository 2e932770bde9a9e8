import { existsSync } from "node:fs";
import { WorkflowError } from "../../base/errors.ts";
import { findProgram as find } from "../../base/programs.ts";

/** Absolute paths, since a relative entry of `PATH` would lead into the worktree. */
export interface Programs {
  bash: string;
  bwrap?: string;
  socat?: string;
}

const PACKAGES: Record<string, string> = { bash: "bash", bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };

export function cannotConfine(problem: string, remedy: string, cause?: unknown): WorkflowError {
  const message = `cannot confine commands: ${problem}; ${remedy}, or run with all of your rights by passing --no-confine`;
  // Error cannot-confine: This machine cannot confine commands.
  return new WorkflowError("cannot-confine", message, { cause });
}

const APPARMOR_PROFILE = "/etc/apparmor.d/bwrap-userns-restrict";

/** What to do when the programs are there, and a trial fails all the same. */
export function trialRemedy(): string {
  if (process.platform !== "linux") return "start the run outside any other sandbox";
  // Ubuntu 25.04 added it. It keeps one bubblewrap from starting another, whatever the sysctl says.
  const profile = existsSync(APPARMOR_PROFILE)
    ? ` && sudo ln -sf ${APPARMOR_PROFILE} /etc/apparmor.d/disable/ && sudo apparmor_parser -R ${APPARMOR_PROFILE}`
    : "";
  const ubuntu = `on Ubuntu: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0${profile}`;
  return `allow user namespaces (${ubuntu}; in a container: start it with a security profile that permits them)`;
}

export function findPrograms(): Programs {
  if (process.platform === "darwin") return { bash: "/bin/bash" };
  if (process.platform !== "linux") throw cannotConfine(`${process.platform} has no way to`, "use Linux or macOS");
  const missing = Object.keys(PACKAGES).filter((name) => !find(name));
  if (missing.length === 0) return { bash: find("bash") as string, bwrap: find("bwrap"), socat: find("socat") };
  const packages = missing.map((name) => PACKAGES[name]).join(" ");
  throw cannotConfine(
    `the PATH lacks ${missing.join(", ")}`,
    `install what is missing (sudo apt-get install ${packages})`,
  );
}
