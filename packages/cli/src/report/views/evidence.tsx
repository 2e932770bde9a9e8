import { proofOf, resultOf } from "@workflows/core";
import type { ComponentChildren, VNode } from "preact";
import { type Finding, findingsOf, QUESTIONS } from "../findings.ts";
import { pick, textOf } from "../format.ts";
import type { Judgement } from "../ship-facts.ts";
import type { Ship } from "../ships.ts";
import type { Tone } from "../verdict.ts";
import { CallLink, fileAnchor } from "./parts.tsx";

type Meaning = readonly [tone: Tone, value: string, detail: string];

const MEANINGS: Record<string, [name: string, Record<string, Meaning>]> = {
  base: [
    "Before the change",
    {
      passed: ["plain", "Passed", "The check passed on the start commit."],
      failed: ["plain", "Failed", "The check failed on the start commit."],
    },
  ],
  oldTests: [
    "Old tests",
    {
      unchanged: ["good", "Unchanged", "None was edited or deleted."],
      passed: ["good", "Still pass", "Some were edited, and their old versions pass too."],
      weakened: ["bad", "Weakened", "Some are skipped, gone or assert less."],
      failed: ["bad", "Fail", "Some were edited, and their old versions fail."],
    },
  ],
  newTests: [
    "New tests",
    {
      none: ["plain", "None", "No test was added or changed."],
      "fail-on-base": ["good", "Fail before", "They fail on the old code."],
      "do-not-build": ["plain", "Need the change", "They do not build or load on the old code."],
      "pass-on-base": ["mixed", "Prove little", "They pass on the old code too."],
      unknown: ["plain", "Unknown", "The old code fails the check anyway."],
    },
  ],
};

function Tile({
  name,
  tone,
  value,
  children,
}: {
  name: string;
  tone: Tone;
  value: string;
  children: ComponentChildren;
}): VNode {
  return (
    <div class={`tile ${tone}`}>
      <dt>{name}</dt>
      <dd>
        <strong>{value}</strong> <span>{children}</span>
      </dd>
    </div>
  );
}

function checkMeaning({ check, result }: Ship): Meaning {
  const checked = pick(result, "checked");
  const fresh = pick(result, "evidence", "fresh");
  const where = fresh ? "on this commit, in a fresh checkout" : "on this commit";
  if (checked === true)
    return pick(result, "evidence", "flaky") ? ["mixed", "Flaky", "passed only on a retry"] : ["good", "Passed", where];
  if (checked === false && check) return ["bad", "Not passed", where];
  if (check)
    return check.passed ? ["plain", "Passed", "the last time it ran"] : ["bad", "Failed", "the last time it ran"];
  return pick(result, "status") === "shipped"
    ? ["mixed", "None", "No command has tested this commit."]
    : ["plain", "Not run", ""];
}

/** What was measured, and what the judge found. With `linked`, a finding leads to its line in the main diff. */
export function Evidence({ ship, linked }: { ship: Ship; linked?: boolean }): VNode | null {
  const { check, result } = ship;
  const judgement = ship.judgements.at(-1);
  const findings = findingsOf(ship);
  if (!check && !judgement && pick(result, "status") !== "shipped" && findings.length === 0) return null;
  const { evidence } = resultOf(result);
  const [proof, survivors] = [proofOf(evidence), evidence?.mutants?.survivors?.length ?? 0];
  const [tone, value, detail] = checkMeaning(ship);
  return (
    <div class="evidence">
      <dl class="tiles">
        <Tile name="Check" tone={tone} value={value}>
          {check && (
            <CallLink call={check.call}>
              <code>{check.command}</code>
            </CallLink>
          )}{" "}
          {detail}
        </Tile>
        {Object.entries(MEANINGS).map(([key, [name, meanings]]) => {
          const found = textOf(pick(result, "evidence", key));
          const meaning = Object.hasOwn(meanings, found) && meanings[found];
          return (
            meaning && (
              <Tile name={name} tone={meaning[0]} value={meaning[1]}>
                {meaning[2]}
              </Tile>
            )
          );
        })}
        {proof.tests && (
          <Tile name="Tests" tone="plain" value={String(evidence?.tests?.after)}>
            {proof.tests.replace(/^\d+ /, "")}
          </Tile>
        )}
        {proof.mutants && (
          <Tile name="Mutants" tone={survivors > 0 ? "mixed" : "plain"} value={`${survivors} survived`}>
            {proof.mutants}
          </Tile>
        )}
        {judgement && <JudgeTile {...judgement} />}
      </dl>
      <Findings findings={findings} linked={linked} />
    </div>
  );
}

function JudgeTile({ score, answers, error }: Judgement): VNode {
  const failed = QUESTIONS.filter((_, index) => answers[index] === "FAIL");
  const tone = error || score === 0 ? "bad" : failed.length > 0 ? "mixed" : "good";
  const value = error ? "Failed" : typeof score === "number" ? score.toFixed(2) : "No score";
  return (
    <Tile name="Judge" tone={tone} value={value}>
      {error
        ? "It gave no score."
        : failed.length > 0
          ? `Fails on: ${failed.join(", ")}.`
          : `All ${answers.length} questions pass.`}
    </Tile>
  );
}

export function Answers({ answers }: Pick<Judgement, "answers">): VNode {
  return (
    <ol class="answers">
      {answers.map((answer, index) => (
        <li key={QUESTIONS[index]} class={answer === "PASS" ? "good" : "bad"}>
          {QUESTIONS[index]} <b>{textOf(answer)}</b>
        </li>
      ))}
    </ol>
  );
}

export function Findings({ findings, linked }: { findings: Finding[]; linked?: boolean }): VNode | null {
  if (findings.length === 0) return null;
  const rows = findings.map(({ question, file, line, message }) => {
    const place = <code>{line ? `${file}:${line}` : file}</code>;
    return (
      <li key={message} class="finding">
        {question && <b>{question} </b>}
        {file && <>{linked ? <a href={`#${fileAnchor(file, line)}`}>{place}</a> : place} </>}
        {message}
      </li>
    );
  });
  return (
    <ul class="findings" aria-label="Findings">
      {rows}
    </ul>
  );
}
