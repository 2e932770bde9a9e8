import { createHash } from "node:crypto";
import type { LogEntry, ShownRun } from "@workflows/core";
import { failureLines } from "../output/outcome.ts";
import { questionLines } from "../output/question.ts";
import { dollars, stateWord } from "../terminal/figures.ts";
import { callList } from "./calls.ts";
import { allCalls, type Clock, clockOf, withoutBookkeeping } from "./clock.ts";
import { costs } from "./costs.ts";
import { count, elapsed, resumable } from "./format.ts";
import { type Html, html, note, trusted } from "./html.ts";
import { lines } from "./lines.ts";
import { SCRIPT } from "./script.ts";
import { badge, drawFacts, ships } from "./ships.ts";
import { STYLE } from "./style.ts";
import { timeline } from "./timeline.ts";
import { promptDiff, trials } from "./trials.ts";

export async function reportPage(shown: ShownRun, entries: readonly LogEntry[], now: number): Promise<string> {
  const run = { ...shown, calls: withoutBookkeeping(shown.calls) };
  const clock = clockOf(run, entries, now);
  const sections = [
    ["trials", "Scores", trials(run)],
    ["prompts", "Prompt diff", promptDiff(run)],
    ["timeline", "Timeline", timeline(run, clock)],
    ["cost", "Cost", costs(run, clock)],
    ["rounds", "Rounds and judge", await ships(run)],
    ["log", "Log", lines(entries)],
    ["calls", "Calls", callList(run, entries, clock)],
  ] as const;
  // Everything is escaped. Should that ever fail, the browser still loads nothing and runs only our script.
  const hash = createHash("sha256").update(SCRIPT).digest("base64");
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`;
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${run.title !== run.workflow && `${run.workflow}: `}${run.title}</title><style>${trusted(STYLE)}</style></head>
<body><header>${heading(run, clock)}
<nav>${sections.map(([id, name, body]) => body && html`<a href="#${id}">${name}</a>`)}</nav></header>
<main>${sections.map(([, , body]) => body)}</main>
<script>${trusted(SCRIPT)}</script></body></html>
`.markup;
}

function heading(run: ShownRun, clock: Clock): Html {
  const calls = allCalls(run.calls);
  const figures = {
    Time: elapsed(clock.length),
    Cost: dollars(run),
    Tokens: count(run.tokens),
    Calls: count(calls.length),
  };
  const started = `${run.startedAt.slice(0, 16).replace("T", " ")} UTC`;
  const ending = endingLines(run).join("\n");
  return html`${badge(stateWord(run))} <small>${run.workflow} · run ${run.runId} · ${started}</small>
<h1>${run.title}</h1>
<dl class="figures">${Object.entries(figures).map(([name, value]) => html`<div class="card"><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
${ending && html`<pre class="card" id="ending" tabindex="0">${ending}</pre>`}${drawFacts(run.result)}
${run.worktree && note(`Branch ${run.worktree.branch}${run.queue ? "" : ` in ${run.worktree.repository}`}`)}`;
}

function endingLines(run: ShownRun): string[] {
  const runId = resumable(run);
  if (run.state === "failed") return failureLines({ ...run, runId });
  const questions = run.questions?.flatMap((question) => questionLines(runId, question)) ?? [];
  if (run.state === "running") {
    const pause = run.pausedUntil ? [`It was waiting until ${run.pausedUntil}: ${run.pauseReason}`] : [];
    return ["The run was still going on when this page was written.", ...pause, ...questions];
  }
  if (run.state === "interrupted") return [`interrupted; continue with: workflows resume ${runId}`];
  return run.report ?? questions;
}
