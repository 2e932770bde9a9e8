import { resolve } from "node:path";
import { hasRole, type Json, type ShownCall, type ShownRun } from "@workflows/core";
import { endingLines } from "../output/result.ts";
import { allCalls } from "./clock.ts";
import { drawDiff } from "./diff.ts";
import { pick, plural, textOf, topicOf } from "./format.ts";
import { type Content, fold, type Html, html, note, section } from "./html.ts";
import { type Patch, patchFromGit, savedPatch } from "./patches.ts";
import { type Judgement, type Round, recordedShip, type ShipFacts } from "./ship-facts.ts";
import { releasedShip } from "./without-records.ts";

const FACTS = { reason: "Reason", evidence: "Evidence", warning: "Warnings", "follow-up": "Follow-ups" };
const QUESTIONS = ["Complete", "Correct", "Rules", "Scope", "Design", "Tests", "Edges", "Docs"];

/** The rounds and the judgement of the run, and of each child run, that has any. */
export async function ships(run: ShownRun): Promise<Html | undefined> {
  const repository = run.worktree?.repository ?? run.cwd;
  const facts = recordedShip(run) ?? releasedShip(run.workflow, run.calls, run.result);
  const drawn = facts ? await drawShip(run, facts, repository, true) : [];
  const children = allCalls(run.calls)
    .filter((call) => hasRole(call, "child"))
    .flatMap((call) => {
      const { calls = [], records, args } = call;
      const result = pick(call.result, "result");
      const own = recordedShip({ calls, records }) ?? releasedShip(textOf(pick(args, "name")), calls, result);
      return own ? [{ call, result, own }] : [];
    });
  for (const { call, result, own } of children) {
    const repo = pick(call.args, "args", "repo");
    const title = own.subject || topicOf(call) || call.label;
    const status = textOf(pick(result, "status") ?? (call.state === "open" ? "unfinished" : call.state));
    const phase = !call.phase?.endsWith(title) && call.phase;
    const summary = html`<strong>${title}</strong> ${badge(status)} <small>#${call.id} ${phase}</small>`;
    const body = await drawShip(run, own, typeof repo === "string" ? resolve(run.cwd, repo) : repository, false);
    const content = [drawFacts(result), body.length > 0 ? body : note("No round has been committed.")];
    drawn.push(fold(summary, content, children.length === 1));
  }
  return drawn.length > 0 ? section("rounds", "Rounds and judge", drawn) : undefined;
}

export function badge(word: string): Html {
  const good = /^(shipped|done|better|SHIP|PASS)$/.test(word);
  return html`<span class="badge ${good ? "good" : /^(failed|worse|FAIL|check failed)$/.test(word) ? "bad" : "mixed"}">${word}</span>`;
}

/** A result's evidence, warnings, follow-ups and reason. Its findings are with the judge's answers. */
export function drawFacts(result: Json | undefined): Html | undefined {
  const facts = Map.groupBy(endingLines({ result }), (line) => line.slice(0, line.indexOf(": ")));
  const items = Object.entries(FACTS).flatMap(([key, name]) => {
    const texts = facts.get(key)?.map((line) => html`<dd>${line.slice(key.length + 2)}</dd>`);
    return texts ? html`<dt>${name}</dt>${texts}` : [];
  });
  return items.length > 0 ? html`<dl class="card facts">${items}</dl>` : undefined;
}

async function drawShip(run: ShownRun, facts: ShipFacts, repository: string, open: boolean): Promise<Html[]> {
  const drawn: Html[] = [];
  for (const round of facts.rounds) {
    const whole = savedPatch(run, round.file ?? "") ?? (await patchFromGit(repository, round.from, round.to));
    drawn.push(drawRound(round, whole, savedPatch(run, round.fixFile ?? ""), open));
  }
  return [...drawn, ...facts.judgements.map(drawJudgement)];
}

function drawRound(round: Round, whole: Patch | undefined, fix: Patch | undefined, open: boolean): Html {
  const draw = (patch: Patch): Html => drawDiff(patch.text, patch.source);
  const uncommitted =
    round.reasons.length > 0 ? "Nothing of this round was committed." : "The implementer changed nothing.";
  const body: Content = fix
    ? [html`<h4>Since the last review</h4>`, draw(fix), whole && fold("The whole change", draw(whole), false)]
    : whole
      ? draw(whole)
      : note(round.to ? "The patch of this round is gone." : uncommitted);
  const verdicts = round.verdicts.map(
    ({ word, call }, index) => html`${index > 0 && " "}${badge(word)} ${linkTo(call)}`,
  );
  const reasons = round.reasons.map((reason) => fold(reason.title, html`<pre>${reason.text}</pre>`, reason.open));
  return fold(html`<strong>Round ${round.number}</strong> ${verdicts}`, [body, reasons], open);
}

function linkTo(call: ShownCall | undefined): Content {
  return call && html`<a href="#call-${call.id}"><small>#${call.id}</small></a>`;
}

function drawJudgement({ round, score, answers, findings, error, call }: Judgement): Html {
  const summary = html`<strong>Judge${round && ` of round ${round}`}</strong> ${typeof score === "number" && `score ${score.toFixed(2)}`}
${error ? badge("failed") : html`<small>${plural(findings.length, "finding")}</small>`} ${linkTo(call)}`;
  const cells = answers.map(
    (answer, index) => html`<li>${index + 1}. ${QUESTIONS[index]} ${badge(textOf(answer))}</li>`,
  );
  const body = html`<ul class="answers">${cells}</ul>${findings.map((line) => html`<pre class="finding">${textOf(line)}</pre>`)}`;
  return fold(summary, error ? html`<pre class="finding">${error}</pre>` : body, true);
}
