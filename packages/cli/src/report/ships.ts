import { resolve } from "node:path";
import type { Json, ShownCall, ShownRun } from "@workflows/core";
import { allCalls } from "./clock.ts";
import { drawDiff } from "./diff.ts";
import { listOf, pick, plural, subjectOf, textOf } from "./format.ts";
import { type Content, fold, type Html, html, note, section } from "./html.ts";
import { type Patch, patchFromGit, savedPatch } from "./patches.ts";

/** The run itself, or one of its child runs. */
interface Ship {
  title: string;
  calls: readonly ShownCall[];
  result: Json | undefined;
  repository: string;
}

/** In characters. The call has the rest. */
const CHECK_TAIL = 4000;
const QUESTIONS = ["Complete", "Correct", "Rules", "Scope", "Design", "Tests", "Edges", "Docs"];

export function isShip(call: ShownCall): boolean {
  return call.kind === "run" && pick(call.args, "name") === "ship";
}

/** The rounds and the judgement of every `ship` in the run. */
export function ships(run: ShownRun): Html | undefined {
  const repository = run.worktree?.repository ?? run.cwd;
  const own = run.workflow === "ship" ? drawShip(run, { ...run, result: run.result, repository }, true) : [];
  const children = allCalls(run.calls)
    .filter(isShip)
    .map((call, _, all) => {
      const repo = pick(call.args, "args", "repo");
      const ship: Ship = {
        title: subjectOf(pick(call.args, "args", "item")),
        calls: call.calls ?? [],
        result: pick(call.result, "result"),
        repository: typeof repo === "string" ? resolve(run.cwd, repo) : repository,
      };
      const status = textOf(pick(ship.result, "status") ?? (call.state === "open" ? "unfinished" : call.state));
      const phase = !call.phase?.endsWith(ship.title) && call.phase;
      const summary = html`<strong>${ship.title}</strong> ${badge(status)} <small>#${call.id} ${phase}</small>`;
      const body = drawShip(run, ship, false);
      return fold(summary, body.length > 0 ? body : note("No round has been committed."), all.length === 1);
    });
  return own.length + children.length > 0 ? section("rounds", "Rounds and judge", own, children) : undefined;
}

export function badge(word: string): Html {
  const good = /^(shipped|done|better|SHIP|PASS)$/.test(word);
  return html`<span class="badge ${good ? "good" : /^(failed|worse|FAIL|check failed)$/.test(word) ? "bad" : "mixed"}">${word}</span>`;
}

function drawShip(run: ShownRun, ship: Ship, open: boolean): Html[] {
  const rounds = Map.groupBy(ship.calls, ({ phase }) => /^round (\d+): /.exec(phase ?? "")?.[1]);
  const drawn = [...rounds].flatMap(([round, calls]) => (round ? drawRound(run, ship, round, calls, open) : []));
  return [...drawn, ...judgement(ship)];
}

function drawRound(run: ShownRun, ship: Ship, round: string, calls: ShownCall[], open: boolean): Html[] {
  const commit = calls.find(({ args, state }) => pick(args, "env", "ROUND") !== undefined && state === "succeeded");
  if (!commit) return [];
  const saved = (name: string): Patch | undefined => {
    const files = calls
      .filter(({ state }) => state === "succeeded")
      .map(({ args }) => textOf(pick(args, "env", "FILE")));
    return savedPatch(run, files.find((file) => file.endsWith(`/${name}.patch`)) ?? "");
  };
  const head = textOf(commit.result);
  const since = (name: string): Patch | undefined =>
    patchFromGit(ship.repository, textOf(pick(commit.args, "env", name)), head);
  const whole = saved(`round-${round}`) ?? since("START");
  const fix = saved(`round-${round}-fix`);
  const draw = (patch: Patch): Html => drawDiff(patch.text, patch.source);
  const missing = note(head ? "The patch of this round is gone." : "The implementer changed nothing.");
  const body: Content = fix
    ? [html`<h4>Since the last review</h4>`, draw(fix), whole && fold("The whole change", draw(whole), false)]
    : whole
      ? draw(whole)
      : missing;

  const review = calls.find(({ kind, result }) => kind === "ask" && (result === "SHIP" || result === "FIX"));
  const check = calls.find(({ kind, result }) => !review && kind === "exec" && pick(result, "code"));
  const decisive = review ?? check;
  const verdict = decisive && html`${badge(review ? textOf(review.result) : "check failed")} ${linkTo(decisive)}`;
  const handoff = calls.find(({ id, result }) => review && id > review.id && pick(result, "text"));
  const why = check
    ? fold(
        `The check exited with code ${textOf(pick(check.result, "code"))}`,
        html`<pre>${textOf(pick(check.result, "stdout")).slice(-CHECK_TAIL)}</pre>`,
        false,
      )
    : handoff && fold("What the reviewer asked for", html`<pre>${textOf(pick(handoff.result, "text"))}</pre>`, true);
  return [fold(html`<strong>Round ${round}</strong> ${verdict}`, [body, why], open)];
}

function linkTo({ id }: ShownCall): Html {
  return html`<a href="#call-${id}"><small>#${id}</small></a>`;
}

function judgement({ calls, result }: Ship): Html[] {
  const turn = calls.findLast(({ kind, args }) => kind === "ask" && pick(args, "profile") === "judge");
  if (!turn || turn.state === "open") return [];
  const answers = listOf(pick(turn.result, "answers"));
  const findings = listOf(pick(turn.result, "findings"));
  const score = pick(result, "score");
  const summary = html`<strong>Judge</strong> ${typeof score === "number" && `score ${score.toFixed(2)}`}
${turn.error ? badge("failed") : html`<small>${plural(findings.length, "finding")}</small>`} ${linkTo(turn)}`;
  const cells = answers.map(
    (answer, index) => html`<li>${index + 1}. ${QUESTIONS[index]} ${badge(textOf(answer))}</li>`,
  );
  const body = html`<ul class="answers">${cells}</ul>${findings.map((line) => html`<pre class="finding">${textOf(line)}</pre>`)}`;
  return [fold(summary, turn.error ? html`<pre class="finding">${turn.error}</pre>` : body, true)];
}
