import { hasRole, type LogEntry, type ShownCall } from "@workflows/core";
import type { VNode } from "preact";
import { allCalls } from "../../report/clock.ts";
import { topicOf, withoutNotes } from "../../report/format.ts";
import type { Report } from "../../report/read-report.ts";
import { partsOf } from "../../report/transcripts.ts";
import { CallLink, Note, Time } from "../../report/views/parts.tsx";
import { Field, Form } from "./form.tsx";

interface Line {
  entry: LogEntry;
  title: string;
  text: string;
}

const LATEST = 8;
const LINE_LENGTH = 240;

/** What a running run does now, and the forms that reach it. */
export function Activity({
  report: { run, entries },
  actionOf,
}: {
  report: Report;
  actionOf(name: string): string;
}): VNode {
  const lines = entries.slice(-20 * LATEST).flatMap((entry): Line | Line[] => {
    if (entry.type === "log" || entry.type === "steer")
      return { entry, title: entry.type === "log" ? "Log" : "You", text: entry.text };
    if (entry.call.kind === "git" && entry.type !== "failed") return [];
    return partsOf(entry).map(({ title, texts }) => ({
      entry,
      title,
      text: texts.map(([, text]) => withoutNotes(text).slice(0, LINE_LENGTH)).join(" "),
    }));
  });
  const open = allCalls(run.calls).filter(({ state }) => state === "open");
  const turns = open.filter((call) => hasRole(call, "turn"));
  const hasChildren =
    run.calls.some((call) => hasRole(call, "child")) && run.records?.some(({ kind }) => kind === "item");
  const parents = new Map(allCalls(run.calls).flatMap((one) => (one.calls ?? []).map(({ id }) => [id, one] as const)));
  /** Agents that work side by side have one profile, and differ by their item or their prompt. */
  function nameOf({ id, label }: Pick<ShownCall, "id" | "label">): string {
    const turn = turns.length > 1 ? turns.find((one) => one.id === id) : undefined;
    const topic = turn && topicOf(parents.get(id) ?? turn);
    return topic ? `${label}: ${topic}` : label;
  }
  const phase = open.at(-1)?.phase;
  const waiting =
    run.queue && !run.queue.worker ? "It waits for a worker. Start one with: workflows worker" : "It is starting.";
  return (
    <div class="panel" id="now">
      <h2>
        <i class="pulse" /> {phase ? `Now: ${phase}` : "Now"}
      </h2>
      {lines.length === 0 && <Note>{waiting}</Note>}
      <ol class="activity">
        {lines.slice(-LATEST).map(({ entry: { at, call }, title, text }) => (
          <li key={at}>
            <Time at={at} style="clock" />
            {call.id > 0 && <CallLink call={call}>{nameOf(call)}</CallLink>}
            <b>{title}</b>
            <span>{text.slice(0, LINE_LENGTH)}</span>
          </li>
        ))}
      </ol>
      {!run.parent && (
        <div class="pair">
          <Form
            id="steer"
            action={actionOf("steer")}
            button="Steer"
            busy="Sending…"
            done="Sent. The agent gets it before its next request."
          >
            <Field label="Tell the agent something">
              <textarea name="text" rows={2} required />
            </Field>
            <div data-fresh>
              {(turns.length > 1 || hasChildren) && (
                <Field label="Which agent">
                  <select name="call" id="steer-call">
                    {hasChildren && (
                      <option id="steer-all" value="all">
                        That of each item, also of those that have not started
                      </option>
                    )}
                    {turns.slice(0, 100).map((turn) => (
                      <option key={turn.id} id={`steer-call-${turn.id}`} value={turn.id}>
                        {`#${turn.id} ${nameOf(turn)}${turn.phase ? `, ${turn.phase}` : ""}`}
                      </option>
                    ))}
                  </select>
                </Field>
              )}
            </div>
          </Form>
          <Form id="stop" action={actionOf("stop")} button="Stop the run" busy="Stopping…" quiet />
        </div>
      )}
    </div>
  );
}
