import { resolve } from "node:path";
import type { VNode } from "preact";
import { dataOf, percent, pick, textOf, topicOf } from "../format.ts";
import { savedPatch } from "../patches.ts";
import type { Report } from "../read-report.ts";
import { scoreParts, type Trial, trialsOf } from "../trials.ts";
import { Diff } from "./diff.tsx";
import { Badge, Note } from "./parts.tsx";
import { Axis } from "./timeline.tsx";

export function trials({ run }: Report): VNode | undefined {
  const rows = trialsOf(run);
  if (rows.length === 0) return undefined;
  const lowest = rows.flatMap(({ scores }) => scores).reduce((least, { score }) => Math.min(least, score), 0);
  return (
    <>
      <Note>
        A dot is one work item, and a line is the mean. Unfold a row for the parts of each score. Two means compare only
        where they cover the same items.
      </Note>
      <div class="card trials">
        {rows.map((trial) => (
          <Row key={trial} trial={trial} at={(score) => percent(score - lowest, 1 - lowest)} />
        ))}
        <div class="scale">
          <span />
          <Axis label={(share) => (lowest + (1 - lowest) * share).toFixed(2)} />
          <small>mean</small>
        </div>
      </div>
    </>
  );
}

function Row({ trial: { name, roles, scores, mean }, at }: { trial: Trial; at(score: number): string }): VNode {
  return (
    <details class="trial">
      <summary>
        <span class="name">
          {name}{" "}
          {roles.map((role) => (
            <Badge key={role} word={role} tone={role === "winner" ? "busy" : "plain"} />
          ))}
        </span>
        <svg class="plot" aria-hidden="true">
          <line x1={at(mean)} x2={at(mean)} y1="0" y2="100%" />
          {scores.map(({ call, score }, index) => (
            // Each item has its own height, so that equal scores do not hide each other.
            <circle key={call.id} cx={at(score)} cy={percent(index + 1, scores.length + 1)} r="4" />
          ))}
        </svg>
        <b>{mean.toFixed(2)}</b>
      </summary>
      <table>
        <tbody>
          {scores.map((one) => (
            <tr key={one.call.id}>
              <th scope="row">
                <a href={`#ship-${one.call.id}`}>{topicOf(one.call) || one.call.label}</a>
              </th>
              <td class="left parts">{scoreParts(one)}</td>
              <td>{one.score.toFixed(2)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}

export function promptDiff(report: Report): VNode | undefined {
  const { run } = report;
  const [written] = dataOf(run.records, "prompt-diff");
  if (written === undefined && dataOf(run.records, "trial").length === 0) return undefined;
  const patch = savedPatch(run, resolve(run.runDir, textOf(pick(written, "file"))));
  if (!patch) return <Note>There is no prompts.diff, which a search writes at its end.</Note>;
  const start = patch.text.search(/^diff --git |$(?![\s\S])/m);
  const load = async (): Promise<typeof patch> => ({ ...patch, text: patch.text.slice(start) });
  return (
    <>
      <pre class="notice plain">{report.mask(patch.text.slice(0, start).trim())}</pre>
      <Diff name="change-prompts" change={{ caption: "", version: run.endedAt ?? "", load }} report={report} />
    </>
  );
}
