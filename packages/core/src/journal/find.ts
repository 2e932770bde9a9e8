import type { Store } from "@workflows/store";
import { errorCode, WorkflowError } from "../base/errors.ts";
import { findRun, type RunPaths, type RunsOptions, runsDirOf, runsIn } from "../base/paths.ts";
import { hasRole } from "./call-kinds.ts";
import { readRun } from "./open.ts";
import { readEntries } from "./read.ts";

/** A run, or a child run in its store. */
export interface Found {
  paths: RunPaths;
  /** The `run` call of the child. */
  child?: number;
}

/** As `findRun`, but an id that names no run may name a child. Only the stores know those. */
export function findRunOrChild(given: string, options: RunsOptions): Found {
  try {
    return { paths: findRun(given, options) };
  } catch (error) {
    const wanted = given.trim().toLowerCase();
    if (errorCode(error) !== "no-run" || wanted === "") throw error;
    // A child is no older than its caller, and an id begins with the time.
    const time = /^\d{8}t\d{6}/.exec(wanted)?.[0];
    const callers = runsIn(runsDirOf(options), (id) => !time || id.slice(0, time.length).toLowerCase() <= time);
    const matches: (Found & { runId: string })[] = [];
    for (const paths of callers) {
      for (const child of childrenOf(paths)) {
        const id = child.runId.toLowerCase();
        // A whole id has one match, so the older stores need not be opened.
        if (id === wanted) return { paths, ...child };
        if (id.startsWith(wanted) || id.endsWith(`-${wanted}`)) matches.push({ paths, ...child });
      }
    }
    const [found, ...others] = matches;
    if (!found) throw error;
    if (others.length === 0) return found;
    const ids = [found, ...others.slice(0, 9)].map(({ runId }) => runId).join(", ");
    // Error ambiguous-run: Several runs match that id.
    throw new WorkflowError(
      "ambiguous-run",
      `${given} matches ${others.length + 1} child runs; give one, such as ${ids}`,
    );
  }
}

/** As `findRun`, for what only a whole run can do. A child's id is refused with that of its caller. */
export function findWholeRun(given: string, options: RunsOptions): RunPaths {
  const { paths, child } = findRunOrChild(given, options);
  if (child === undefined) return paths;
  const remedy = `${given} is a child run, so give the id of its caller, ${paths.runId}`;
  // Error no-run: No run has that id.
  throw new WorkflowError("no-run", `${remedy}; there is no run ${given} in ${paths.runsDir}`);
}

function childrenOf(paths: RunPaths): { child: number; runId: string }[] {
  const read = (store: Store): { child: number; runId: string }[] =>
    readEntries(store, "call-started").flatMap(({ call, data }) =>
      hasRole(data, "child") && data.runId ? { child: call, runId: data.runId } : [],
    );
  try {
    return readRun(paths, read);
  } catch {
    // `list` names the stores that cannot be read.
    return [];
  }
}
