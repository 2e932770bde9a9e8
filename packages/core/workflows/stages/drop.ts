import type { EarlierRun } from "./api.ts";
import { rebuildAround } from "./stack.ts";

export interface Dropped {
  status: "dropped" | "restored" | "stopped";
  reason: string;
  /** With those that went along. */
  changes: { runId: string; subject: string; kept?: string }[];
  report: string[];
}

/** Turns changes down with all that comes after them, or with `undo` takes that back. Their commits stay under refs. */
export async function drop(
  runs: EarlierRun[],
  { because, undo, rounds }: { because?: string; undo?: boolean; rounds?: number } = {},
): Promise<Dropped> {
  const all = new Map<string, { run: EarlierRun; cause?: EarlierRun }>();
  async function gather(run: EarlierRun, cause?: EarlierRun): Promise<void> {
    if (all.has(run.id)) return;
    for (const { runId } of undo ? [...run.after, ...(run.stack ? [{ runId: run.stack }] : [])] : []) {
      const lower = await readRun(runId);
      if (lower.dropped) await gather(lower);
    }
    all.set(run.id, { run, cause });
    for (const { runId } of run.above) {
      const upper = await readRun(runId);
      if (undo ? upper.dropped?.with === (cause ?? run).id : !upper.dropped) await gather(upper, cause ?? run);
    }
  }
  for (const run of runs) await gather(run);

  const refusals = [...all.values()].flatMap(({ run: { dropped, dropRefusal, busy, id } }) => {
    if (busy && busy !== runId)
      return `another run is at work on the change ${id}; wait for that with: workflows wait ${busy}`;
    return (undo ? !dropped && `run ${id} was not dropped, so there is nothing to undo` : dropRefusal) || [];
  });
  if (refusals[0])
    return { status: "stopped", reason: refusals[0], changes: [], report: ["stopped, and nothing has changed"] };

  const [changes, report]: [Dropped["changes"], string[]] = [[], []];
  for (const { run, cause } of all.values()) {
    const subject = await subjectOf(run.item);
    const along =
      cause && `it ${run.stack === cause.id ? "is an item of" : "comes after"} ${await subjectOf(cause.item)}`;
    for (const text of await git.drop(run.id, { because: along ?? because, with: cause?.id, undo })) warn(text);
    const { kept } = (undo ? undefined : (await readRun(run.id)).dropped) ?? {};
    changes.push({ runId: run.id, subject, kept });
    report.push(
      undo
        ? `restored ${subject}`
        : `dropped ${subject}${along ? `, since ${along}` : ""}${kept ? `; it is kept as ${kept}` : ""}`,
    );
    if (run.pr && !undo) warn(`the pull request of ${subject} stays open; close it with: gh pr close ${run.pr}`);
  }
  report.push(
    ...(await rebuildAround(
      [...all.values()].map(({ run }) => run),
      { rounds },
    )),
  );
  if (!undo)
    log(`take that back with: ${runs[0]?.commands.drop} ${runs.map(({ id }) => id.slice(-8)).join(" ")} --undo`);
  return {
    status: undo ? "restored" : "dropped",
    reason: because ?? `it was ${undo ? "restored" : "dropped"}`,
    changes,
    report,
  };
}
