import { isAbsolute, relative } from "node:path";
import { projectRoot } from "../base/place.ts";
import { clip, dollars, oneLine } from "../base/text.ts";
import { type Listed, type ProjectRun, summaryOf } from "../run/catalog.ts";

const SHOWN_RUNS = 20;

export function workflowLines(workflows: readonly Listed[], cwd: string): string[] {
  const root = projectRoot(cwd);
  return workflows.flatMap((workflow) => {
    const path = relative(root, workflow.path);
    const own = !isAbsolute(path) && /^(.*\/)?\.(workflows|pi|claude)\/workflows\/[^/]+$/.test(path);
    const note = workflow.hidden ? "; a command has this name, so run it by its path" : "";
    const summary = oneLine(summaryOf(workflow));
    return [`${workflow.name} (${own ? path : "built in"}${note})`, ...(summary ? [`  ${summary}`] : [])];
  });
}

export function runLines(runs: readonly ProjectRun[]): string[] {
  if (runs.length === 0) return ["This project has no runs. Start one with: /workflow run <name>"];
  // An old run that still needs someone must not drop off the end.
  const shown = runs.filter(({ state }, index) => index < SHOWN_RUNS || state === "running" || state === "waiting");
  const lines = shown.flatMap((run) => {
    const times = [`started ${localTime(run.startedAt)}`, run.endedAt && `ended ${localTime(run.endedAt)}`];
    return [
      `${run.runId} ${runLabel(run)}`,
      `  ${[...times, dollars(run.cost)].filter(Boolean).join(" · ")}`,
      ...(run.pausedUntil ? [`  waiting until ${localTime(run.pausedUntil)}`] : []),
      ...(run.step && !run.questions ? [`  at: ${clip(oneLine(run.step), 200)}`] : []),
      ...(run.questions ?? []).map(({ question }) => `  asks: ${clip(oneLine(question), 200)}`),
    ];
  });
  const older = runs.length - shown.length;
  return older > 0 ? [...lines, `… and ${older} older; see them with: workflows list`] : lines;
}

export function runLabel({ workflow, state, status, title }: ProjectRun): string {
  const subject = title === workflow ? "" : clip(title, 60);
  return oneLine(`${workflow} ${state === "finished" ? status : state} ${subject}`);
}

function localTime(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16).replace("T", " ");
}
