import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Argument, ListedWorkflow, Question, RunSummary } from "@workflows/core";
import { failure } from "../base/errors.ts";
import { foldersUp, type Place, projectRoot } from "../base/place.ts";
import { readList } from "../cli/child.ts";

/** `hidden` marks a script that has the name of a command, and so runs only by its path. `settings` are its other flags. */
export type Listed = ListedWorkflow & { hidden?: boolean; settings?: string[] };

export interface ProjectRun extends RunSummary {
  step?: string;
  questions?: Question[];
}

/** Listing imports typed workflows, and a prompt must not wait for ever on one that hangs. */
const LISTING_MS = 30_000;

/** The workflows of a session's project. Asking the command takes a moment, so its answer is kept until a file changes. */
export class Catalog {
  #kept?: { stamp: string; workflows: Promise<Listed[]> };

  async read(place: Place): Promise<Listed[]> {
    const stamp = stampOf(place);
    if (this.#kept?.stamp !== stamp) this.#kept = { stamp, workflows: listWorkflows(place) };
    return this.#kept.workflows;
  }

  readAfresh(place: Place): Promise<Listed[]> {
    this.#kept = undefined;
    return this.read(place);
  }
}

async function listWorkflows(place: Place): Promise<Listed[]> {
  const signal = AbortSignal.timeout(LISTING_MS);
  try {
    return await readList<Listed>(place, { action: "workflows" }, signal);
  } catch (error) {
    if (!signal.aborted) throw error;
    const remedy = "look for a typed workflow that waits for something while it is imported";
    // Error listing-timeout: Listing the workflows took too long.
    throw failure("listing-timeout", `listing the workflows took over ${LISTING_MS / 1000} s; ${remedy}`, error);
  }
}

function projectFiles({ cwd }: Place): { path: string; name: string; typed: boolean }[] {
  const root = projectRoot(cwd);
  const claude = foldersUp(cwd).flatMap((dir) => (dir.length < root.length ? [] : join(dir, ".claude")));
  const folders = new Set(
    [join(root, ".workflows"), ...claude, join(root, ".pi"), join(cwd, ".pi")].map((it) => join(it, "workflows")),
  );
  return [...folders]
    .filter((folder) => existsSync(folder) && statSync(folder).isDirectory())
    .flatMap((folder) =>
      readdirSync(folder).flatMap((file) => {
        const [, name, typed] = /^(.+)(?:\.js|(\.workflow\.ts))$/is.exec(file) ?? [];
        return name ? { path: join(folder, file), name, typed: typed !== undefined } : [];
      }),
    );
}

function stampOf(place: Place): string {
  const times = projectFiles(place).map(({ path }) => [path, existsSync(path) && statSync(path).mtimeMs]);
  return JSON.stringify([place.cwd, place.trusted, times]);
}

/** A terminal imports the typed workflow that its user names. A session that turned the project down must not. */
export async function refuseUntrusted(target: { name: string } | { resume: string }, place: Place): Promise<void> {
  if (place.trusted !== false) return;
  const typed =
    "name" in target
      ? /\.ts$/i.test(target.name) || projectFiles(place).some((file) => file.typed && file.name === target.name)
      : (await projectRuns(place)).some(
          ({ kind, workflow, runId }) => kind === "typed" && workflow !== "create" && mayMean(target.resume, runId),
        );
  if (!typed) return;
  const remedy = "trust it with /trust and start Pi again, or use the workflows command in a terminal";
  // Error untrusted: Pi does not trust this project.
  throw failure("untrusted", `Pi does not trust this project, so its typed workflows do not run here; ${remedy}`);
}

function mayMean(given: string, runId: string): boolean {
  const wanted = given.trim().toLowerCase();
  return runId.toLowerCase().startsWith(wanted) || runId.endsWith(`-${wanted}`);
}

/** Newest first. */
export function projectRuns(place: Place): Promise<ProjectRun[]> {
  return readList(place, { action: "runs", folder: projectRoot(place.cwd) });
}

export function argumentsOf(workflow: Listed): [name: string, argument: Argument][] {
  if ("problem" in workflow) return [];
  const optional = (label: string): Argument => ({ type: "string", label, required: false, positional: false });
  const worktree = {
    repo: optional("repository's path or GitHub name"),
    base: optional("branch or commit to start from"),
  };
  return Object.entries({ ...workflow.args, ...(workflow.worktree && worktree) });
}

export function summaryOf(workflow: Listed): string {
  if ("problem" in workflow) return `cannot run: ${workflow.problem}`;
  const imported = workflow.kind === "script" || "input" in workflow.args;
  return imported ? (workflow.description ?? "") : "not imported until you trust this project in Pi";
}
