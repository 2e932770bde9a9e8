import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import type { ExtensionContext } from "@mariozechner/pi-coding-agent";

/** What the command needs to know of a Pi session. It is plain data, because a run can outlive the session. */
export interface Place {
  cwd: string;
  /** What was decided about the project. `undefined` leaves it to the decision that Pi has saved, if any. */
  trusted?: boolean;
  /** The session's model, as `<provider>/<id>`. */
  model?: string;
}

/** What makes Pi ask whether to trust a folder. Its `.pi/workflows` does not. */
const PROTECTED = [
  "settings.json",
  "mcp.json",
  "extensions",
  "skills",
  "prompts",
  "themes",
  "SYSTEM.md",
  "APPEND_SYSTEM.md",
];

/**
 * Pi calls a project trusted, without asking, if it has nothing that Pi itself would load. That is no decision of the
 * user's, and taking it for one would run a stranger's code on the first prompt. Pi 0.73 decides nothing either.
 * Call this as the session starts, before any file can come or go.
 */
export function trustOf(ctx: ExtensionContext, argv: readonly string[] = process.argv): boolean | undefined {
  const trusted = (ctx as { isProjectTrusted?(): boolean }).isProjectTrusted?.();
  if (!trusted) return trusted;
  return makesPiAsk(ctx.cwd) || argv.includes("--approve") || argv.includes("-a") || undefined;
}

export function makesPiAsk(cwd: string): boolean {
  if (PROTECTED.some((name) => existsSync(join(cwd, ".pi", name)))) return true;
  const home = existsSync(homedir()) ? realpathSync(homedir()) : undefined;
  return foldersUp(cwd).some((folder) => folder !== home && existsSync(join(folder, ".agents", "skills")));
}

export function modelOf({ model }: ExtensionContext): string | undefined {
  // Pi stands in a model of this provider when it has none.
  return model && model.provider !== "unknown" ? `${model.provider}/${model.id}` : undefined;
}

/** The top of the Git repository that holds `cwd`, as Git sees it, or else `cwd`. */
export function projectRoot(cwd: string): string {
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined };
  const { status, stdout } = spawnSync("git", ["rev-parse", "--show-toplevel"], { cwd, env, encoding: "utf8" });
  return status === 0 ? stdout.replace(/\n$/, "") : (foldersUp(cwd)[0] as string);
}

export function foldersUp(cwd: string): string[] {
  const folders = [existsSync(cwd) ? realpathSync(cwd) : cwd];
  for (let last = folders[0] as string; dirname(last) !== last; last = dirname(last)) folders.push(dirname(last));
  return folders;
}
