import type { ShipResult } from "workflows:stages";

/** An item as it is handed over. Its settings take the place of the run's. */
export interface Given {
  name: string;
  subject: string;
  text: string;
  after: string[];
  /** The same in every run that has this item. */
  id: string;
  check?: string;
  rounds?: number;
  dir?: string;
  quick?: boolean;
  trailers?: Record<string, string>;
  issue?: { number: number; url: string };
  /** The commit of the base that has it already. */
  shippedAs?: string;
}

type Ending = "landed" | "shipped" | "blocked" | "stopped" | "failed" | "skipped";

export interface Item extends Given {
  status: "waiting" | "running" | "queued" | "landing" | Ending;
  reason?: string;
  /** Whether it has ended so that others can build on it. */
  done?: boolean;
  /** Whether an agent changed it in the merge queue. */
  mended?: boolean;
  /** The commit that it started from, and its own. */
  start?: string;
  head?: string;
  /** Without a merge queue: the item on whose branch its own starts. */
  startsFrom?: string;
  ship?: ShipResult & { runId: string; branch?: string };
  /** Its own branch, while it has one. */
  branch?: string;
  cost: number | null;
  tokens: number;
  warnings: string[];
  followUps: string[];
}

export interface Queue {
  options: { start: string; parallel: number; rounds: number; check?: string; separate?: boolean };
  items: Item[];
  /** The newest commit of the run's branch. */
  tip: string;
  /** Settles when the last item in the merge queue has left it. */
  landing: Promise<unknown>;
}

export interface Check {
  command: string;
  /** From the top of the repository. */
  dir: string;
}
