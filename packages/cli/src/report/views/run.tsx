import { doubtsByTopic, resultOf } from "@workflows/core";
import type { ComponentChildren, VNode } from "preact";
import { runChanges } from "../changes.ts";
import { allCalls } from "../clock.ts";
import { findingsOf } from "../findings.ts";
import { dataOf, pick, textOf } from "../format.ts";
import type { Report } from "../read-report.ts";
import { account } from "./account.tsx";
import type { Additions } from "./additions.ts";
import { callList } from "./calls.tsx";
import { costs } from "./costs.tsx";
import { Diff, LayoutSwitch } from "./diff.tsx";
import { candidates, taskGrid } from "./evaluation.tsx";
import { Evidence } from "./evidence.tsx";
import { Heading, NextCommands, Notice } from "./heading.tsx";
import { items } from "./items.tsx";
import { log } from "./log.tsx";
import { CallLink, Fold, Note } from "./parts.tsx";
import { rounds } from "./rounds.tsx";
import { timeline } from "./timeline.tsx";
import { promptDiff, trials } from "./trials.tsx";

export function pageTitle({ run }: Report): string {
  return run.title === run.workflow ? run.title : `${run.workflow}: ${run.title}`;
}

/** A run, for the saved page and for the app. */
export function RunView({ report, app }: { report: Report; app?: Additions }): VNode {
  const { run, ship } = report;
  const open = doubtsByTopic(report.standing.later?.replaces ? [] : report.standing.doubts);
  const { reviewerRan } = resultOf(run.result);
  const asked = ship && account(ship);
  const change = changes(report, Boolean(app?.review));
  // An item of a backlog gives its failure as the reason of a result.
  const failure = run.status === "failed" ? (run.error ?? textOf(pick(run.result, "reason"))) : "";
  const failed = allCalls(run.calls).findLast(({ error }) => error && failure.includes(error));
  const parts: { id: string; name: string; title?: string; body?: ComponentChildren }[] = [
    { id: "items", name: "Items", body: items(report, app) },
    { id: "candidates", name: "Candidates", body: candidates(report) },
    { id: "tasks", name: "Tasks", body: taskGrid(report, app) },
    { id: "trials", name: "Scores", body: trials(report) },
    { id: "prompts", name: "Prompt diff", body: promptDiff(report) },
    { id: "change", name: change ? "Change" : "Request", body: (asked || change) && [asked, change] },
    { id: "revise", name: "Revise", ...app?.review },
    { id: "rounds", name: "Rounds", title: "Rounds and judge", body: rounds(report) },
    { id: "timeline", name: "Timeline", body: timeline(report) },
    { id: "cost", name: "Cost", title: "Cost by phase", body: costs(report) },
    { id: "log", name: "Log", body: log(report) },
    { id: "calls", name: "Calls", body: callList(report) },
  ];
  const sections = parts.filter(({ body }) => body);
  return (
    <>
      <Heading report={report} live={app !== undefined} />
      {failed && (
        <Note>
          <CallLink call={failed}>Read the call that failed</CallLink>
          {failed.phase && `, in ${failed.phase}`}
        </Note>
      )}
      {!ship && <Notice title="Findings" tone="mixed" texts={open.findings} all />}
      <Notice title="Assumed" tone="mixed" texts={open.assumed} all />
      <Notice title="The reviewer doubts" tone="mixed" texts={open.doubted} all />
      {ship && <Evidence ship={ship} linked={change !== undefined} />}
      {ship && reviewerRan && (
        <Note>{reviewerRan[0] ? `The reviewer ran: ${reviewerRan.join("; ")}` : "The reviewer ran no command."}</Note>
      )}
      <Notice title="Follow-ups" tone="plain" texts={report.standing.followUps} all />
      {app?.actions}
      <NextCommands actions={report.standing.actions} live={app !== undefined} />
      <nav class="sections" id="sections" aria-label="Sections">
        <div>
          <a href="#verdict">Verdict</a>
          {sections.map(({ id, name }) => (
            <a key={id} href={`#${id}`}>
              {name}
            </a>
          ))}
        </div>
        {app?.shortcut}
        {(change || report.children.length > 0) && <LayoutSwitch />}
      </nav>
      {sections.map(({ id, name, title = name, body }) => (
        <section key={id} id={id}>
          <h2>{title}</h2>
          {body}
        </section>
      ))}
    </>
  );
}

function changes(report: Report, commentable: boolean): VNode | undefined {
  const [main, ...others] = runChanges(report);
  if (!main) return undefined;
  const { run, ship } = report;
  // After a revision, what it changed is all that is new to the reader.
  const open = dataOf(run.records, "revised").length > 0;
  return (
    <>
      {others.map((change, index) => (
        <Fold key={change} id={`other-${index}`} summary={<strong>{change.caption}</strong>} open={open}>
          <Diff name={`other-${index}`} change={change} report={report} commentable={commentable} />
        </Fold>
      ))}
      <p class="caption">{main.caption}</p>
      <Diff
        name="change"
        change={main}
        report={report}
        main
        commentable={commentable}
        findings={ship && findingsOf(ship)}
      />
    </>
  );
}
