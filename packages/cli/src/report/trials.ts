import { hasRole, type Json, type ShownCall, type ShownRun } from "@workflows/core";
import { drawDiff } from "./diff.ts";
import { percent, pick, textOf, topicOf } from "./format.ts";
import { type Html, html, note, section } from "./html.ts";
import { savedPatch } from "./patches.ts";
import { releasedSearch } from "./without-records.ts";

interface Trial {
  name: string;
  scores: { call: ShownCall; score: number }[];
  mean: number;
}

function recordsOf(run: ShownRun, kind: string): Json[] {
  return (run.records ?? releasedSearch(run)).filter((record) => record.kind === kind).map(({ data }) => data);
}

/** One row for each candidate in each stage of a search, from the child runs that it has scored. */
function trialsOf(run: ShownRun): Trial[] {
  const recorded = new Map(recordsOf(run, "trial").map((data) => [pick(data, "runId"), pick(data, "score")]));
  const scoreOf = ({ result }: ShownCall): number => Number(recorded.get(textOf(pick(result, "runId"))));
  const scored = run.calls.filter((call) => hasRole(call, "child") && !Number.isNaN(scoreOf(call)));
  return [...Map.groupBy(scored, ({ phase }) => phase)].flatMap(([phase, stage]) => {
    const candidates = [...Map.groupBy(stage, ({ args }) => textOf(pick(args, "args", "prompts"))).values()];
    return candidates.map((runs, index) => {
      const scores = runs.map((call) => ({ call, score: scoreOf(call) }));
      const mean = scores.reduce((total, { score }) => total + score, 0) / scores.length;
      // Only the last stage of the pareto strategy runs two candidates, the baseline first.
      const which = candidates.length > 1 ? ` (${index === 0 ? "baseline" : "winner"})` : "";
      return { name: `${phase ?? "trial"}${which}`, scores, mean };
    });
  });
}

export function trials(run: ShownRun): Html | undefined {
  const rows = trialsOf(run);
  if (rows.length === 0) return undefined;
  const lowest = rows.flatMap(({ scores }) => scores).reduce((least, { score }) => Math.min(least, score), 0);
  const at = (score: number): string => `left:${percent(score - lowest, 1 - lowest)}`;
  const lines = rows.map(({ name, scores, mean }) => {
    const dots = scores.map(({ call, score }, index) => {
      const title = `${topicOf(call)}: ${score.toFixed(2)}`;
      // Each item has its own height, so that equal scores do not hide each other.
      const top = percent(index + 1, scores.length + 1);
      return html`<a href="#call-${call.id}" style="${at(score)};top:${top}" title="${title}"></a>`;
    });
    return html`<div class="trial"><span>${name}</span><span class="plot"><i style="${at(mean)}"></i>${dots}</span><b>${mean.toFixed(2)}</b></div>`;
  });
  const ticks = [0, 1, 2, 3, 4].map((tick) => html`<span>${(lowest + ((1 - lowest) * tick) / 4).toFixed(2)}</span>`);
  return section(
    "trials",
    "Scores by trial",
    html`<div class="card trials">${lines}<div class="scale"><span></span><span class="axis">${ticks}</span><small>mean</small></div></div>`,
    note("A dot is one work item, and a line is the mean. Two means compare only where they cover the same items."),
  );
}

export function promptDiff(run: ShownRun): Html | undefined {
  const [written] = recordsOf(run, "prompt-diff");
  if (written === undefined && trialsOf(run).length === 0) return undefined;
  const patch = savedPatch(run, textOf(pick(written, "file")));
  if (!patch)
    return section("prompts", "Prompt diff", note("There is no prompts.diff, which a search writes at its end."));
  const [scores = ""] = patch.text.split(/^diff --git /m, 1);
  return section(
    "prompts",
    "Prompt diff",
    html`<pre class="card">${scores.trim()}</pre>`,
    drawDiff(patch.text, patch.source),
  );
}
