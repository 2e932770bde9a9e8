import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RunPaths } from "../base/paths.ts";

/** What the local copy of a queued run has beside its journal. */
export interface QueueMark {
  worker: string | null;
  /** Where the workers keep their runs, once one has started. */
  runsDir?: string;
}

export function saveQueueMark({ dir }: RunPaths, mark: QueueMark): void {
  writeFileSync(join(dir, "queue-mark.json"), JSON.stringify(mark));
}

export function readQueueMark({ dir }: RunPaths): QueueMark | undefined {
  const file = join(dir, "queue-mark.json");
  return existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined;
}
