import type { VNode } from "preact";
import { plural } from "../../output/amounts.ts";
import { roundChanges, shipChange } from "../changes.ts";
import { findingOf } from "../findings.ts";
import { pick, topicOf, wordsOf } from "../format.ts";
import type { Report } from "../read-report.ts";
import type { Judgement, Round } from "../ship-facts.ts";
import { childStatus, type Ship } from "../ships.ts";
import { qualified, warningsOf } from "../verdict.ts";
import { account, Said } from "./account.tsx";
import { Diff } from "./diff.tsx";
import { Answers, Evidence, Findings } from "./evidence.tsx";
import { Notice } from "./heading.tsx";
import { Badge, CallLink, Fold, Note, sentence } from "./parts.tsx";

interface Props {
  report: Report;
  ship: Ship;
}

/** The rounds and the judgement of the run, and of each child run, that has any. */
export function rounds(report: Report): VNode | undefined {
  const { ship, children } = report;
  if (children.length === 0 && !ship?.plan && !ship?.rounds.length && !ship?.judgements.length) return undefined;
  return (
    <>
      {ship && <Rounds report={report} ship={ship} />}
      {children.map((child) => (
        <Child key={child.call?.id} report={report} ship={child} />
      ))}
    </>
  );
}

function Child({ report, ship }: Props): VNode | null {
  const { call, result } = ship;
  if (!call) return null;
  const title = ship.subject || topicOf(call) || call.phase || call.label;
  const status = childStatus(call, report.run);
  const warnings = warningsOf(result);
  const change = shipChange(report.run, ship);
  const reason = wordsOf(pick(result, "reason"));
  const summary = (
    <>
      <strong>{title}</strong> <Badge word={qualified(status, warnings.length > 0)} />
      <small>{!call.phase?.endsWith(title) && call.phase}</small>
    </>
  );
  return (
    <Fold id={`ship-${call.id}`} summary={summary}>
      {reason && <p class="reason">{sentence(reason)}</p>}
      <Notice title="Warnings" tone="mixed" texts={warnings} all />
      <Evidence ship={ship} />
      {account(ship)}
      {change ? <h3>{change.caption}</h3> : <Note>No round has been committed.</Note>}
      {change && <Diff name={`ship-${call.id}`} change={change} report={report} />}
      <Rounds report={report} ship={ship} />
    </Fold>
  );
}

function Rounds({ report, ship }: Props): VNode {
  const prefix = ship.call ? `ship-${ship.call.id}-` : "";
  return (
    <>
      <Said id={`${prefix}plan`} title="Plan" text={ship.plan} />
      {ship.rounds.map((round, index) => (
        <OneRound key={round} report={report} ship={ship} round={round} id={`${prefix}round-${index + 1}`} />
      ))}
      {ship.judgements.map((judgement) => (
        <Judged key={judgement} {...judgement} />
      ))}
    </>
  );
}

function OneRound({ report, ship, round, id }: Props & { round: Round; id: string }): VNode {
  const { whole, fix } = roundChanges(report.run, ship, round);
  const { verdicts, reasons, reply, review } = round;
  const isReplay = round.number === "0";
  const summary = (
    <>
      <strong>{isReplay ? "The replay" : `Round ${round.number}`}</strong>
      {verdicts.map(({ word }) => (
        <Badge key={word} word={word} />
      ))}
      <small class="gist">
        {reasons[0]?.open ? reasons[0].text.slice(0, 200) : (reasons[0]?.title ?? reply?.slice(0, 200))}
      </small>
    </>
  );
  const drawn = <Diff name={id} change={whole} report={report} />;
  const uncommitted = reasons.length > 0 ? "Nothing of this round was committed." : "The implementer changed nothing.";
  return (
    <Fold id={id} summary={summary}>
      <div class="account">
        <Said id={`${id}-reply`} title="Implementer" text={reply} />
        <Said id={`${id}-review`} title="Reviewer" text={review} />
      </div>
      {reasons.map(({ title, text }) => (
        <div key={title} class="notice mixed">
          <strong>{title}</strong>
          <pre>{text}</pre>
        </div>
      ))}
      {verdicts.map(
        ({ word, call }) =>
          call && (
            <Note key={word}>
              {word}: <CallLink call={call} />
            </Note>
          ),
      )}
      {fix ? (
        <>
          <h3>{fix.caption}</h3>
          <Diff name={`${id}-fix`} change={fix} report={report} />
          <Fold summary={whole.caption}>{drawn}</Fold>
        </>
      ) : round.to ? (
        drawn
      ) : (
        !isReplay && <Note>{uncommitted}</Note>
      )}
    </Fold>
  );
}

function Judged({ round, score, answers, findings, error, call }: Judgement): VNode {
  const summary = (
    <>
      <strong>Judge{round && ` of round ${round}`}</strong> {typeof score === "number" && `score ${score.toFixed(2)}`}
      {error ? <Badge word="failed" /> : <small>{plural(findings.length, "finding")}</small>}
    </>
  );
  return (
    <Fold summary={summary}>
      {error ? <pre class="notice bad">{error}</pre> : <Answers answers={answers} />}
      <Findings findings={findings.map(findingOf)} />
      <Note>
        <CallLink call={call}>Read the judge's turn</CallLink>
      </Note>
    </Fold>
  );
}
