import { hash } from "node:crypto";
import { readLog, readStanding, type WorkflowError } from "@workflows/core";
import { type Report, readReport } from "../report/read-report.ts";
import { drawShell, type Shell } from "../report/render.tsx";
import type { Copy, QueuedRuns } from "./queued-runs.ts";
import type { Site } from "./views/frame.tsx";
import { runPage } from "./views/run-page.tsx";

export interface RunPage extends Shell {
  version: string;
  report: Report;
  copy?: Copy;
}

/** How many runs are kept in memory. */
const KEPT = 4;
/** A running run's times move on while it saves nothing. */
const TICK_MS = 5000;
const NO_ENTRIES = { after: Number.MAX_SAFE_INTEGER };

/** Gives the page of a run, which is read and drawn again only when the run has changed. */
export function runPages(site: Site, queued: QueuedRuns | undefined): (id: string) => Promise<RunPage> {
  const pages = new Map<string, RunPage>();

  function localVersion(id: string): string {
    // A child run is slow to find, and changes only with its caller.
    const known = pages.get(id)?.report.run;
    const { run, cursor } = readLog(known?.parent?.runId ?? id, NO_ENTRIES);
    const tick = run.state === "running" && Math.floor(Date.now() / TICK_MS);
    return JSON.stringify([cursor, run.state, tick]);
  }

  async function locate(id: string): Promise<{ version: string; from?: QueuedRuns }> {
    try {
      if (!pages.get(id)?.copy) return { version: localVersion(id) };
    } catch (error) {
      if (!queued || (error as WorkflowError).code !== "no-run") throw error;
    }
    return { version: await (queued as QueuedRuns).version(id), from: queued };
  }

  return async (id) => {
    const { version: saved, from } = await locate(id);
    let page = pages.get(id);
    // A later run or Git can change where a run stands that has ended.
    const standing = !from && page?.report.run.state !== "running" && (await readStanding(id));
    const version = hash("sha1", JSON.stringify([saved, standing]));
    if (page?.version !== version) {
      const copy = await from?.copy(id);
      const report = await readReport(id, { runsDir: copy?.runsDir });
      page = { ...drawShell(runPage(site, report, version)), version, report, copy };
      pages.get(id)?.copy?.close();
    }
    pages.delete(id);
    pages.set(id, page);
    for (const [old, { copy }] of [...pages].slice(0, -KEPT)) {
      copy?.close();
      pages.delete(old);
    }
    return page;
  };
}
