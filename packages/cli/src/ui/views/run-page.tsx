import type { Brief } from "@workflows/core";
import type { VNode } from "preact";
import { runChanges } from "../../report/changes.ts";
import { dataOf, pick, textOf, wordsOf } from "../../report/format.ts";
import type { Report } from "../../report/read-report.ts";
import { Note, sentence } from "../../report/views/parts.tsx";
import { pageTitle, RunView } from "../../report/views/run.tsx";
import { Activity } from "./activity.tsx";
import { Decisions, ItemActions, type Offers, offersOf } from "./decisions.tsx";
import { Field, Form, LIMITS, Limit } from "./form.tsx";
import { Frame, type Site } from "./frame.tsx";
import { QuestionForm } from "./question.tsx";

interface Props {
  site: Site;
  report: Report;
  offers: Offers;
  hrefOf(runId: string): string;
  actionOf(name: string): string;
}
export function runPage(site: Site, report: Report, version: string): VNode {
  const offers = offersOf(report.standing);
  const hrefOf = (runId: string): string => site.href(`/runs/${encodeURIComponent(runId)}`);
  const actionOf = (name: string): string => site.href(`/runs/${report.run.runId}/${name}`);
  const props = { site, report, offers, hrefOf, actionOf };
  const app = {
    hrefOf,
    actions: <Actions {...props} />,
    itemActions: (item: Brief) => <ItemActions site={site} item={item} />,
    review: offers.revise ? { title: reviseTitle(report), body: <Revise {...props} /> } : undefined,
    // biome-ignore lint/a11y/useAnchorContent: the script counts the comments
    shortcut: offers.revise && <a class="button primary" id="to-review" href="#revise" hidden />,
  };
  return (
    <Frame site={site} title={pageTitle(report)} version={version}>
      <RunView report={report} app={app} />
    </Frame>
  );
}

function reviseTitle({ run }: Report): string {
  if (run.status === "failed") return "Say how to go on";
  return run.status === "blocked" ? "Answer the agent" : "Ask for changes";
}

function Actions({ site, report, offers, hrefOf, actionOf }: Props): VNode {
  const { run } = report;
  const { landed, later } = report.standing;
  const { resume, land } = offers;
  const limits = Object.entries(LIMITS).filter(([name]) => name === "budget" || resume?.flags[name]);
  const revises = wordsOf(pick(dataOf(run.records, "revision")[0], "revises"));
  const askForChanges = offers.revise && (
    <a class="button" href="#revise">
      {reviseTitle(report)}
    </a>
  );
  const refused = dataOf(run.records, "landing").filter((data) => pick(data, "status") === "stopped");
  return (
    <div id="actions">
      {run.parent && (
        <Note>
          This is a part of <a href={hrefOf(run.parent.runId)}>run {run.parent.runId}</a>.
        </Note>
      )}
      {revises && (
        <Note>
          This is a revision of <a href={hrefOf(revises)}>run {revises}</a>.
        </Note>
      )}
      {report.standing.state === "done" && revises && <p class="notice mixed">{sentence(report.standing.reason)}</p>}
      {later?.replaces && (
        <p class="notice busy">
          This run has been revised. <a href={hrefOf(later.run)}>Open the latest revision</a>.
        </p>
      )}
      {later?.replaces === false && !landed && (
        <p class="notice mixed">
          <a href={hrefOf(later.run)}>A later revision</a> has not shipped, so the branch is as this run left it.
        </p>
      )}
      {refused.map((data) => (
        <p key={data}>
          <a class="button" href={hrefOf(textOf(pick(data, "runId")))}>
            Back to {refused.length > 1 ? textOf(pick(data, "subject")) : "the run"}, to land it again
          </a>
        </p>
      ))}
      {run.questions?.map((question) => (
        <QuestionForm key={question.id} question={question} action={actionOf("answer")} />
      ))}
      {run.state === "running" && <Activity report={report} actionOf={actionOf} />}
      {run.state === "waiting" && !run.parent && (
        <Form id="cancel" action={actionOf("stop")} button="Stop the run" busy="Stopping…" quiet />
      )}
      {resume && (
        <div class="panel">
          {Object.keys(resume.flags).some((name) => !(name in LIMITS)) && (
            <p class="notice mixed">
              A plain resume is likely to fail again. <a href="#next">See the commands that get past this failure</a>.
            </p>
          )}
          <Form
            id={`resume-${run.endedAt}`}
            action={actionOf("resume")}
            button="Resume"
            busy="Resuming…"
            beside={askForChanges}
          >
            <div class="limits">
              {limits.map(([name, label]) => (
                <Limit key={name} name={name} label={label} value={resume.flags[name]?.toString()} />
              ))}
            </div>
            {run.worktree && (
              <Field label="Another check" hint="Optional.">
                <input name="check" />
              </Field>
            )}
            {run.state !== "finished" && (
              <Field label="Tell the next agent something" hint="Optional.">
                <textarea name="text" rows={2} />
              </Field>
            )}
            <Note>What has finished is not paid for again. A limit that is left empty stays as it was.</Note>
          </Form>
        </div>
      )}
      <Decisions site={site} standing={report.standing} beside={askForChanges} />
      {!land && !resume && askForChanges}
    </div>
  );
}

function Revise({ report, offers, actionOf }: Props): VNode {
  const hasDiff = runChanges(report).length > 0;
  const toLand = offers.land && <a href="#actions">Nothing to change? Go to Land</a>;
  return (
    <div class="panel">
      <Form
        id="review"
        draft={report.standing.change}
        action={actionOf("revise")}
        button={hasDiff ? "Send as one revision" : "Send"}
        busy="Starting the revision…"
        beside={toLand}
      >
        {hasDiff && (
          <Note>
            To comment on a line, choose its number in the diff. By keyboard, go to a line with Tab and the arrow keys,
            and press Enter.
          </Note>
        )}
        <input type="hidden" name="comments" data-draft />
        <ul id="comments" />
        <Field label={hasDiff ? "About the change as a whole" : "What the implementer should know"}>
          <textarea name="request" rows={3} />
        </Field>
      </Form>
    </div>
  );
}
