import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { WorkflowError } from "../../base/errors.ts";

/** Absolute paths, since a relative entry of `PATH` would lead into the worktree. */
export interface Programs {
  bash: string;
  bwrap?: string;
  socat?: string;
}

const PACKAGES: Record<string, string> = { bash: "bash", bwrap: "bubblewrap", socat: "socat", rg: "ripgrep" };

export function cannotConfine(problem: string, remedy: string, cause?: unknown): WorkflowError {
  const message = `cannot confine commands: ${problem}; ${remedy}, or run with all of your rights by passing --no-confine`;
  return new WorkflowError("cannot-confine", message, { cause });
}

export function findPrograms(): Programs {
  if (process.platform === "darwin") return { bash: "/bin/bash" };
  if (process.platform !== "linux") throw cannotConfine(`${process.platform} has no way to`, "use Linux or macOS");
  const folders = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute);
  const find = (name: string): string | undefined => folders.map((folder) => join(folder, name)).find(existsSync);
  const missing = Object.keys(PACKAGES).filter((name) => !find(name));
  if (missing.length === 0) return { bash: find("bash") as string, bwrap: find("bwrap"), socat: find("socat") };
  const packages = missing.map((name) => PACKAGES[name]).join(" ");
  throw cannotConfine(
    `the PATH lacks ${missing.join(", ")}`,
    `install what is missing (sudo apt-get install ${packages})`,
  );
}
