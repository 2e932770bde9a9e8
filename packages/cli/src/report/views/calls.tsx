import type { ShownCall } from "@workflows/core";
import type { ComponentChildren, VNode } from "preact";
import { count, plural } from "../../output/amounts.ts";
import { exitCodeOf, hasFailed, spentBy, toneOf } from "../call-facts.ts";
import { allCalls, busyTime, byPhase, isWork, spanOf } from "../clock.ts";
import { elapsed, money, pick, topicOf, wordsOf } from "../format.ts";
import type { Report } from "../read-report.ts";
import { Slot } from "../render.tsx";
import { partsOf, textLimit } from "../transcripts.ts";
import { toneOfWord } from "../verdict.ts";
import { Note, Time } from "./parts.tsx";
import { placed } from "./timeline.tsx";
import { TranscriptPart } from "./transcript.tsx";

/** A browser lays out only what is unfolded, so a longer list is folded, in pieces of this length. */
const ROWS = 200;
const STATES = { succeeded: "Succeeded", failed: "Failed", cancelled: "Cancelled", open: "Not finished" };

/** Every call as a row with its bar, which unfolds to its transcript. */
export function callList({ run, entries, clock }: Report): VNode {
  if (run.calls.length === 0) return <Note>This run has made no call.</Note>;
  const byCall = Map.groupBy(entries, ({ call }) => call.id);
  const limit = textLimit(entries);

  function summary(
    name: ComponentChildren,
    calls: readonly ShownCall[],
    tone: string,
    time: number | undefined,
  ): VNode {
    const { tokens, cost } = spentBy(allCalls(calls));
    return (
      <summary>
        <span class="name">{name}</span>
        <svg class="track" aria-hidden="true">
          <rect class={tone} {...placed(spanOf(clock, calls), clock)} height="100%" />
        </svg>
        <span>{time !== undefined && elapsed(time)}</span>
        <span class="wide">{tokens > 0 && money(cost)}</span>
      </summary>
    );
  }

  function transcript(call: ShownCall): VNode {
    const code = exitCodeOf(call);
    const parts = (byCall.get(call.id) ?? []).flatMap(partsOf);
    return (
      <>
        <Note>
          {code ? `Failed with exit code ${code}` : STATES[call.state]}, started <Time at={call.startedAt} />
          {call.tokens ? `, ${count(call.tokens)} tokens` : ""}
        </Note>
        {parts.map((part) => (
          <TranscriptPart key={part} part={part} limit={limit} />
        ))}
      </>
    );
  }

  function Call({ call }: { call: ShownCall }): VNode {
    const { id, kind, label, state, mark, rejected } = call;
    const code = exitCodeOf(call);
    // A child run is timed as its phase is, by the work in it.
    const time = busyTime(clock, call.calls ? allCalls(call.calls).filter(isWork) : [call]);
    const status = call.calls && wordsOf(pick(call.result, "result", "status"));
    const name = (
      <>
        <span class="mark">{code ? "✗" : mark}</span>
        <small>{`#${id} ${kind}`}</small> {code ? <em>exit {code} </em> : ""}
        {status && toneOfWord(status) !== "good" && <em>{status} </em>}
        {rejected && <em>{plural(rejected, "rejected answer")} </em>}
        {kind === "git" ? <small>{label}</small> : label} <small>{topicOf(call)}</small>
      </>
    );
    return (
      <details class={`call is-${hasFailed(call) ? "failed" : state}`} id={`call-${id}`}>
        {summary(name, [call], toneOf(call), time)}
        <Slot name={`call-${id}`} version={byCall.get(id)?.at(-1)?.seq ?? 0} draw={() => transcript(call)} />
        {call.calls && <div class="inner">{list(call.calls, true)}</div>}
      </details>
    );
  }

  /** A phase has one time, that of the cost table. So a group that is only a part of its phase gives none. */
  function group(
    title: string,
    calls: readonly ShownCall[],
    { open, whole }: { open: boolean; whole: boolean },
  ): VNode {
    const members = allCalls(calls);
    const failed = members.filter(hasFailed).length;
    const name = (
      <>
        <span class="phase">{title}</span> <small>{plural(calls.length, "call")}</small>{" "}
        {failed > 0 && <em>{count(failed)} failed</em>}
      </>
    );
    return (
      <details class="group" id={`calls-from-${calls[0]?.id}`} open={open}>
        {summary(name, calls, "child", whole ? busyTime(clock, members.filter(isWork)) : undefined)}
        <div class="inner">
          {calls.map((call) => (
            <Call key={call.id} call={call} />
          ))}
        </div>
      </details>
    );
  }

  function list(calls: readonly ShownCall[], open: boolean): ComponentChildren {
    const phases = Map.groupBy(calls, ({ phase }) => phase);
    return byPhase(calls).map((own) => {
      const phase = own[0]?.phase ?? null;
      if (own.length > ROWS) {
        return Array.from({ length: Math.ceil(own.length / ROWS) }, (_, index) => {
          const piece = own.slice(index * ROWS, (index + 1) * ROWS);
          return group(`${phase ?? "Calls"} #${piece[0]?.id} to #${piece.at(-1)?.id}`, piece, {
            open: false,
            whole: false,
          });
        });
      }
      if (phase === null) return own.map((call) => <Call key={call.id} call={call} />);
      return group(phase, own, { open, whole: own.length === phases.get(phase)?.length });
    });
  }

  return (
    <>
      <search class="tools needs-script" id="search">
        <input
          type="search"
          id="filter"
          aria-label="Search the calls"
          placeholder="Search phases, calls and transcripts"
        />
        <label>
          <input type="checkbox" id="failed-only" /> Failed only
        </label>
        <output id="matches" />
      </search>
      <div class="card list">{list(run.calls, run.calls.length <= ROWS)}</div>
    </>
  );
}
