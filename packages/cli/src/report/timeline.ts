import { hasRole, type ShownCall, type ShownRun } from "@workflows/core";
import { allCalls, type Clock, isWork, lanesOf, type Span, spanOf } from "./clock.ts";
import { elapsed, percent, plural, topicOf } from "./format.ts";
import { type Html, html, note, section } from "./html.ts";

const PHASE_CHANGES = 100;
const LEGEND = { turn: "model turn", command: "command or step", failed: "failed", unfinished: "not finished" };

/** The class that colours a call's bar. */
export function toneOf(call: ShownCall): string {
  const { state } = call;
  if (state === "failed") return "failed";
  if (state !== "succeeded") return "unfinished";
  return hasRole(call, "turn") ? "turn" : hasRole(call, "child") ? "child" : "command";
}

export function placed({ start, end }: Span, clock: Clock): string {
  return `left:${percent(start, clock.length)};width:${percent(end - start, clock.length)}`;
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

export function timeline(run: ShownRun, clock: Clock): Html | undefined {
  const calls = allCalls(run.calls).filter(isWork);
  if (calls.length === 0) return undefined;
  const spans = calls.map(({ id }) => clock.spans.get(id) as Span);
  const lanes = lanesOf(spans);
  const widest = lanes.reduce((most, lane) => Math.max(most, lane + 1), 1);
  const bars = calls.map((call, index) => {
    const span = spans[index] as Span;
    const style = `${placed(span, clock)};top:${percent(lanes[index] as number, widest)}`;
    const title = `#${call.id} ${call.kind} ${call.label}, ${elapsed(span.end - span.start)}\n${topicOf(call)}`.trim();
    // The list of calls is the way in for a keyboard, so thousands of bars need no tab stops.
    return html`<a class="${toneOf(call)}" href="#call-${call.id}" tabindex="-1" style="${style}" title="${title}"></a>`;
  });
  const phases = byPhase(run.calls).map((group) => {
    const { id, phase } = group[0] as ShownCall;
    const style = placed(spanOf(clock, group), clock);
    return phase !== null && html`<a href="#call-${id}" tabindex="-1" style="${style}" title="${phase}">${phase}</a>`;
  });
  const pauses = clock.pauses.map(({ at }) => html`<hr style="left:${percent(at, clock.length)}">`);
  const paused = clock.pauses.reduce((total, { length }) => total + length, 0);
  const height = Math.min(320, Math.max(40, widest * 20));
  return section(
    "timeline",
    "Timeline",
    html`<div class="card"><div class="chart">
${phases.some(Boolean) && html`<div class="phases">${phases}</div>`}
<div class="lanes" style="height:${height}px;--lane:${percent(0.86, widest)}">${bars}${pauses}</div>
<div class="axis">${[0, 1, 2, 3, 4].map((tick) => html`<span>${elapsed((clock.length * tick) / 4)}</span>`)}</div></div>
<p class="legend">${Object.entries(LEGEND).map(([tone, name]) => html`<span><i class="${tone}"></i>${name}</span>`)}</p></div>`,
    note([
      widest === 1 ? "One call ran at a time. " : `Up to ${widest} calls ran at once. `,
      paused > 0 && `Dashed lines stand for ${plural(pauses.length, "pause")}, ${elapsed(paused)} in all. `,
      "Choose a bar to open its call.",
    ]),
  );
}
