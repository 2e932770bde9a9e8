// `backlog --separate --queue`: each item becomes a `ship` of its own, which any worker can take.
import { describeError, WorkflowError } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import type { BacklogItem, ItemWorkflow } from "../../base/script-api/runs.ts";
import type { RunEvent } from "../../engine/events.ts";
import type { Settings } from "../../journal/entries.ts";
import type { StartOptions } from "../../runs/start.ts";

export interface Enqueued {
  /** Of a backlog that was spread over the workers, the first item's. */
  runId: string;
  items?: { name: string; runId: string }[];
}

/** A `ship` to queue. The command has no flags for its `hidden` arguments. */
export interface Share {
  name: string;
  options: StartOptions;
  hidden: JsonObject;
}

/** `args` and `settings` are those of the backlog as a local start has saved them. */
export function sharesOf(args: JsonObject, settings: Settings, options: StartOptions): Share[] {
  const items = (args.items as unknown as BacklogItem[]).filter(({ shippedAs, earlier }) => !shippedAs && !earlier);
  const waiting = items.find(({ after }) => items.some(({ name }) => after.includes(name)));
  if (waiting) {
    const problem = `${waiting.name} comes after another item, and a worker cannot start from what another has made`;
    throw new WorkflowError("cannot-queue", `${problem}; leave out --separate, or leave out --queue`);
  }
  const copied = items.find(({ attachments }) => attachments?.some(({ copy }) => copy));
  if (args.triage || copied) {
    const problem = copied ? `${copied.name} brings a file` : "--triage is about the whole list";
    throw new WorkflowError(
      "cannot-queue",
      `${problem}, and needs the backlog's own run; leave out --separate, or leave out --queue`,
    );
  }
  if (options.title !== undefined) {
    throw new WorkflowError("usage", "with --separate, each queued item has a title of its own; leave out --title");
  }
  const { budget, maxRequests, minScore } = settings;
  const shared = {
    minScore,
    budget: budget && budget / items.length,
    maxRequests: maxRequests && Math.max(1, Math.floor(maxRequests / items.length)),
  };
  return items.map(({ name, text, issue, trailers, ...own }) => ({
    name,
    hidden: {
      trailers,
      "workflows:item": { attachments: own.attachments, history: own.history, tick: own.tick },
      rounds: own.rounds ?? args.rounds,
      check: own.check ?? args.check,
      "require-judge": args["require-judge"],
    } as unknown as JsonObject,
    options: {
      ...options,
      ...shared,
      ...(issue && { issue: issue.url }),
      ...(own.quick !== undefined && { quick: own.quick }),
      ...(own.dir !== undefined && { dir: own.dir }),
      args: issue ? {} : { [(args.workflow as unknown as ItemWorkflow | undefined)?.item ?? "item"]: text },
    },
  }));
}

/** The backlog has passed the checks of a start, so what can still fail here is the way to the queue. */
export async function spread(shares: Share[], send: (share: Share) => Promise<Enqueued>): Promise<Enqueued> {
  const items: NonNullable<Enqueued["items"]> = [];
  for (const share of shares) {
    // The backlog has said where it starts, and the first item says what a worker will lack.
    const onEvent = (event: RunEvent): void => {
      if (items.length === 0 && event.type === "warning") share.options.onEvent?.(event);
    };
    const { runId } = await send({ ...share, options: { ...share.options, onEvent } }).catch((cause: unknown) => {
      if (items.length === 0) throw cause;
      const sent = items.map(({ name, runId }) => `${name} as ${runId}`).join(", ");
      const message = `${share.name} and the items after it were not queued: ${describeError(cause).message}`;
      throw new WorkflowError("cannot-queue", `${message}\nthese are queued: ${sent}`, { cause });
    });
    items.push({ name: share.name, runId });
  }
  return { runId: items[0]?.runId as string, items };
}
