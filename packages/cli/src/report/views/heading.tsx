import { type Action, commandOf, resultOf, type ShownRun } from "@workflows/core";
import type { VNode } from "preact";
import { count, plural } from "../../output/amounts.ts";
import { sizeText } from "../../output/brief.ts";
import { questionLines } from "../../output/question.ts";
import { dollars } from "../../terminal/figures.ts";
import { typedCommand } from "../../terminal/next-steps.ts";
import { allCalls } from "../clock.ts";
import { elapsed, resumable } from "../format.ts";
import type { Report } from "../read-report.ts";
import { type Tone, verdictOf } from "../verdict.ts";
import { Badge, Command, sentence, Time } from "./parts.tsx";

const FATES: Record<string, string> = {
  landed: "It has landed.",
  dropped: "You have dropped it.",
  landing: "It is being landed or dropped.",
};
const LISTED = 10;
/** In characters. The round has all of it. */
const REASON_LENGTH = 1200;

/** How the run ended and why. In the app, a question has a form in place of its lines. */
export function Heading({ report, live }: { report: Report; live: boolean }): VNode {
  const { run, clock, standing, brief } = report;
  const { word, tone, reason, warnings, earlier } = verdictOf(report);
  const { pr, branch = run.worktree?.branch } = resultOf(run.result);
  const said = reason && reason.length > REASON_LENGTH ? `${reason.slice(0, REASON_LENGTH)}…` : reason;
  const ending = endingLines(run, live, Boolean(reason)).join("\n");
  return (
    <header class="heading" id="verdict">
      <p class="eyebrow">
        <Badge word={word} tone={tone} />
        <span>{run.workflow}</span>
        <Time at={run.startedAt} />
        <span>run {run.runId}</span>
      </p>
      <h1>{run.title}</h1>
      {/^(landed|dropped|landing)$/.test(standing.state) && standing.reason !== reason && (
        <p class={`notice ${standing.state === "landed" ? "good" : "plain"}`} id="fate">
          {FATES[standing.state]} {standing.landed || standing.state !== "landed" ? sentence(standing.reason) : ""}
        </p>
      )}
      {said && <p class="reason">{sentence(said)}</p>}
      <ul class="figures">
        {brief?.size && !standing.later?.replaces && <li>{sizeText(brief)}</li>}
        <li>{elapsed(clock.length)}</li>
        <li>{dollars(run)}</li>
        <li>
          {count(run.tokens)} tokens
          {run.cacheShare !== null && `, ${Math.round(100 * run.cacheShare)}% of input from the cache`}
        </li>
        <li>{plural(allCalls(run.calls).length, "call")}</li>
        {branch && (
          <li>
            Branch <code>{branch}</code>
            {run.worktree && !run.queue && ` in ${run.worktree.repository}`}
          </li>
        )}
        {pr?.startsWith("https://") && (
          <li>
            <a href={pr} rel="noreferrer">
              Pull request
            </a>
          </li>
        )}
      </ul>
      {ending && (
        <pre class={`notice ${run.state === "failed" ? "bad" : "plain"}`} id="ending">
          {ending}
        </pre>
      )}
      {run.pausedUntil && (
        <p class="notice plain">
          Waiting until <Time at={run.pausedUntil} />: {run.pauseReason}
        </p>
      )}
      <Notice title="Warnings" tone="mixed" texts={warnings} />
      <Notice title="Warnings on the way" tone="mixed" texts={earlier} />
    </header>
  );
}

export function Notice({
  title,
  tone,
  texts,
  all,
}: {
  title: string;
  tone: Tone;
  texts: string[];
  all?: boolean;
}): VNode | null {
  if (texts.length === 0) return null;
  const shown = all ? texts : texts.slice(0, LISTED);
  return (
    <div class={`notice ${tone}`}>
      <strong>{title}</strong>
      <ul>
        {shown.map((text) => (
          <li key={text}>{text}</li>
        ))}
        {texts.length > shown.length && (
          <li>
            <a href="#log">{texts.length - shown.length} more in the log</a>
          </li>
        )}
      </ul>
    </div>
  );
}

function endingLines(run: ShownRun, live: boolean, hasReason: boolean): string[] {
  if (run.state === "finished") return hasReason ? [] : (run.report ?? []);
  if (run.state === "interrupted") return ["The run was interrupted. What it had finished is saved."];
  if (run.state === "failed") {
    return [
      run.error ?? "",
      ...(run.location ? [`  at ${run.location}`] : []),
      ...(run.repeated ? ["The attempt before failed in the same way."] : []),
    ];
  }
  return [
    ...(run.state === "running" && !live ? ["The run was still going on when this page was written."] : []),
    ...(live ? [] : (run.questions?.flatMap((question) => questionLines(resumable(run), question)) ?? [])),
  ];
}

/** The app names the program as this machine has it. A saved page may be read anywhere. */
export function NextCommands({ actions, live }: { actions: Action[]; live: boolean }): VNode | null {
  // A question has its command beside it.
  const steps = actions.filter(({ kind }) => kind !== "answer");
  if (steps.length === 0) return null;
  return (
    <details class="fold" id="next" open={!live}>
      <summary>Next commands</summary>
      <dl class="steps">
        {steps.map((action) => (
          <div key={action}>
            <dt>{action.purpose}</dt>
            <dd>
              <Command>{live ? typedCommand(action) : commandOf(action, { short: true })}</Command>
            </dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
