import { hasRole, type LogEntry, type ShownCall, type ShownRun } from "@workflows/core";

/** In milliseconds on the page's time axis. */
export interface Span {
  start: number;
  end: number;
}

export interface Clock {
  length: number;
  /** By call number. */
  spans: Map<number, Span>;
  /** The stretches that the axis leaves out, such as the night before a resume. */
  pauses: { at: number; length: number }[];
}

interface Moment {
  id: number;
  side: "start" | "end";
  time: number;
  /** In the number of calls that work. */
  change: number;
  open: boolean;
}

const PAUSE_MS = 60_000;
const PHASE_CHANGES = 100;

export function allCalls(calls: readonly ShownCall[]): ShownCall[] {
  return calls.flatMap((call) => [call, ...allCalls(call.calls ?? [])]);
}

/** Opening a session leaves nothing to read, and would be every second row of a fan-out. */
export function withoutBookkeeping(calls: readonly ShownCall[]): ShownCall[] {
  return calls
    .filter((call) => !hasRole(call, "bookkeeping") || call.state !== "succeeded")
    .map((call) => ({ ...call, calls: call.calls && withoutBookkeeping(call.calls) }));
}

/** A child run only holds other calls, and a question or a sleep only lets time pass. */
export function isWork(call: ShownCall): boolean {
  return hasRole(call, "turn", "command", "step");
}

/** Places each call on an axis that skips every minute or more in which nothing worked. */
export function clockOf(run: ShownRun, entries: readonly LogEntry[], now: number): Clock {
  const lastSeen = new Map(entries.map(({ call, at }) => [call.id, at]));
  const prompted = new Set(entries.filter(({ type }) => type === "prompt").map(({ call }) => call.id));
  const byCall = Map.groupBy(run.resumes ? entries : [], ({ call }) => call.id);
  /** A call that a stop cut short has worked in the attempts before its last one too. */
  function earlierTries({ id, startedAt }: ShownCall): Moment[] {
    let from = byCall.get(id)?.[0]?.at ?? startedAt;
    return (run.resumes ?? []).flatMap(({ at, after }) => {
      if (at <= from || at > startedAt) return [];
      const own = (byCall.get(id) ?? []).findLast((entry) => entry.at < at);
      const [start, end] = [from, (own?.type === "failed" ? undefined : after) ?? own?.at ?? from].map(Date.parse) as [
        number,
        number,
      ];
      from = at;
      return [
        { id, side: "start", time: start, change: 1, open: false },
        { id, side: "end", time: Math.max(start, end), change: -1, open: false },
      ];
    });
  }
  const moments = allCalls(run.calls).flatMap((call): Moment[] => {
    const start = Date.parse(call.startedAt);
    // A killed call has no end, so it is drawn up to the last thing that it saved. So is a turn that waits for a slot.
    const works = call.endedAt === undefined && (!hasRole(call, "turn") || prompted.has(call.id));
    const runs = works && run.state === "running";
    const last = call.endedAt ?? (runs ? undefined : (lastSeen.get(call.id) ?? call.startedAt));
    const end = Math.max(start, last === undefined ? now : Date.parse(last));
    const change = isWork(call) ? 1 : 0;
    return [
      ...(change ? earlierTries(call) : []),
      { id: call.id, side: "start" as const, time: start, change, open: works && isWork(call) },
      { id: call.id, side: "end" as const, time: end, change: -change, open: false },
    ];
  });
  moments.sort((a, b) => a.time - b.time);

  const clock: Clock = { length: 0, spans: new Map(), pauses: [] };
  let working = 0;
  let before = moments[0]?.time ?? 0;
  // The calls that the latest stop cut short. One that lies before a pause is of an earlier attempt.
  let stopped: number[] = [];
  for (const { id, side, time, change, open } of moments) {
    if (working === 0 && time - before >= PAUSE_MS) {
      clock.pauses.push({ at: clock.length, length: time - before });
      stopped = [];
    } else clock.length += time - before;
    if (open) stopped.push(id);
    before = time;
    working += change;
    const { start = clock.length } = clock.spans.get(id) ?? {};
    clock.spans.set(id, { start, end: side === "end" ? clock.length : start });
  }
  if (stopped.length > 0 && run.endedAt && (run.state === "failed" || run.state === "interrupted")) {
    clock.length += Math.max(0, Date.parse(run.endedAt) - before);
    for (const id of stopped) (clock.spans.get(id) as Span).end = clock.length;
  }
  for (const call of run.calls) coverChildren(call, clock);
  return clock;
}

/** A resume starts a child run again, later than the calls that it had saved. */
function coverChildren(call: ShownCall, clock: Clock): Span {
  const span = clock.spans.get(call.id) as Span;
  for (const child of call.calls ?? []) {
    const { start, end } = coverChildren(child, clock);
    span.start = Math.min(span.start, start);
    span.end = Math.max(span.end, end);
  }
  return span;
}

export function spanOf({ spans }: Clock, calls: readonly ShownCall[]): Span {
  return calls
    .map(({ id }) => spans.get(id) as Span)
    .reduce((all, one) => ({ start: Math.min(all.start, one.start), end: Math.max(all.end, one.end) }));
}

/** The time in which at least one of the calls ran. */
export function busyTime({ spans }: Clock, calls: readonly ShownCall[]): number {
  let total = 0;
  let reached = 0;
  for (const { start, end } of calls.map(({ id }) => spans.get(id) as Span).sort((a, b) => a.start - b.start)) {
    total += Math.max(0, end - Math.max(start, reached));
    reached = Math.max(reached, end);
  }
  return total;
}

/** Gives each span a lane that it shares with no span that overlaps it, in as few lanes as can be. */
export function lanesOf(spans: readonly Span[]): number[] {
  const edges = spans.flatMap(({ start, end }, index) => [
    { index, time: start, rank: end > start ? 2 : 1, opens: true },
    { index, time: end, rank: end > start ? 0 : 1, opens: false },
  ]);
  edges.sort((a, b) => a.time - b.time || a.rank - b.rank);
  const lanes: number[] = spans.map(() => 0);
  const free: number[] = [];
  let open = 0;
  for (const { index, opens } of edges) {
    if (opens) lanes[index] = free.pop() ?? open;
    else free.push(lanes[index] as number);
    open += opens ? 1 : -1;
    if (open === 0) free.length = 0;
  }
  return lanes;
}

/** Splits calls wherever the phase changes. Where that is all the time, as in a pipeline, each phase is one group. */
export function byPhase(calls: readonly ShownCall[]): ShownCall[][] {
  const groups: ShownCall[][] = [];
  for (const call of calls) {
    const last = groups.at(-1);
    if (last?.[0]?.phase === call.phase) last.push(call);
    else groups.push([call]);
  }
  return groups.length <= PHASE_CHANGES ? groups : [...Map.groupBy(calls, ({ phase }) => phase).values()];
}
