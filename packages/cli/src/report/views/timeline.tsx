import type { ShownCall } from "@workflows/core";
import type { VNode } from "preact";
import { plural } from "../../output/amounts.ts";
import { toneOf } from "../call-facts.ts";
import { allCalls, byPhase, type Clock, isWork, lanesOf, type Span, spanOf } from "../clock.ts";
import { elapsed, percent, topicOf } from "../format.ts";
import type { Report } from "../read-report.ts";
import { Note } from "./parts.tsx";

const LEGEND = { turn: "model turn", command: "command or step", failed: "failed", unfinished: "not finished" };
/** Of the axis. A shorter call would have no bar to see. */
const THINNEST = 0.002;

/** Charts are SVG, whose places are attributes: the page's policy allows no inline style. */
export function placed({ start, end }: Span, { length }: Clock): { x: string; width: string } {
  const width = Math.max(end - start, length * THINNEST);
  return { x: percent(Math.min(start, length - width), length), width: percent(width, length) };
}

export function Axis({ label }: { label(share: number): string }): VNode {
  return (
    <span class="axis">
      {[0, 0.25, 0.5, 0.75, 1].map((share) => (
        <span key={share}>{label(share)}</span>
      ))}
    </span>
  );
}

export function timeline({ run, clock }: Report): VNode | undefined {
  const calls = allCalls(run.calls).filter(isWork);
  if (calls.length === 0) return undefined;
  const spans = calls.map(({ id }) => clock.spans.get(id) as Span);
  const lanes = lanesOf(spans);
  const widest = lanes.reduce((most, lane) => Math.max(most, lane + 1), 1);
  const phases = byPhase(run.calls).filter(([first]) => first?.phase !== null);
  const phaseSpans = phases.map((group) => spanOf(clock, group));
  const rows = lanesOf(phaseSpans);
  const paused = clock.pauses.reduce((total, { length }) => total + length, 0);
  return (
    <>
      <div class="card chart">
        {/* The list of calls has all of this for a keyboard and a screen reader. */}
        {phases.length > 0 && (
          <svg class="phases" aria-hidden="true" height={22 * rows.reduce((most, row) => Math.max(most, row + 1), 1)}>
            {phases.map((group, index) => {
              const { id, phase } = group[0] as ShownCall;
              return (
                <svg
                  key={id}
                  {...placed(phaseSpans[index] as Span, clock)}
                  y={22 * (rows[index] as number)}
                  height="20"
                >
                  <title>{phase}</title>
                  <rect width="100%" height="100%" />
                  <text x="5" y="14">
                    {phase}
                  </text>
                </svg>
              );
            })}
          </svg>
        )}
        <svg class="lanes" aria-hidden="true" height={Math.min(320, Math.max(28, widest * 20))}>
          {calls.map((call, index) => {
            const span = spans[index] as Span;
            const title = `#${call.id} ${call.kind} ${call.label}, ${elapsed(span.end - span.start)}\n${topicOf(call)}`;
            const place = {
              ...placed(span, clock),
              y: percent(lanes[index] as number, widest),
              height: percent(0.86, widest),
            };
            return (
              <a key={call.id} href={`#call-${call.id}`} tabIndex={-1}>
                <rect class={toneOf(call)} {...place}>
                  <title>{title.trim()}</title>
                </rect>
              </a>
            );
          })}
          {clock.pauses.map(({ at }) => (
            <line key={at} x1={percent(at, clock.length)} x2={percent(at, clock.length)} y1="0" y2="100%" />
          ))}
        </svg>
        <Axis label={(share) => elapsed(clock.length * share)} />
        <p class="legend">
          {Object.entries(LEGEND).map(([tone, name]) => (
            <span key={tone}>
              <i class={tone} />
              {name}
            </span>
          ))}
        </p>
      </div>
      <Note>
        {widest === 1 ? "One call ran at a time. " : `Up to ${widest} calls ran at once. `}
        {paused > 0 && `Dashed lines stand for ${plural(clock.pauses.length, "pause")}, ${elapsed(paused)} in all. `}
        Choose a bar to open its call.
      </Note>
    </>
  );
}
