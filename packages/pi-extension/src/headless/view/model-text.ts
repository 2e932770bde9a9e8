import { relative } from "node:path";
import type { Argument } from "@workflows/core";
import { argumentsOf, type Listed, summaryOf } from "../catalog.ts";
import type { Outcome } from "../drive.ts";
import { clip, oneLine } from "./text.ts";

/** Two parts of this size stay within the 50 KB that Pi allows its own tools. */
const PART_LENGTH = 20_000;
/** Every request carries the list of workflows, so a longer schema is left in its file. */
const SCHEMA_LENGTH = 4000;

/** How a run ended, for the model. */
export function outcomeText(outcome: Outcome, warnings: readonly string[]): string {
  const { runId, status } = outcome;
  const part = (text: string): string =>
    clip(text, PART_LENGTH, ` (cut; all of it is in: workflows show ${runId} --json)`);
  const resume = (more: string = ""): string => `the workflow tool and { "resume": "${runId}"${more} }`;
  const lines = [`run ${runId} ${status}`, ...warnings];
  if (outcome.status === "finished") {
    const { report, result } = outcome;
    lines.push(part(report.join("\n")));
    // Without a report of its own, a workflow's report is its result.
    if (result && typeof result === "object" && "report" in result) {
      // A long memory must not push out what the user has to hear.
      const { reason, warnings, evidence, findings, followUps } = result as Record<string, unknown>;
      const first = { reason, warnings, evidence, findings, followUps };
      lines.push(part(`result: ${JSON.stringify({ ...first, ...result, report: undefined })}`));
    }
  } else if (outcome.status === "failed") {
    lines.push(part(`${outcome.error}${outcome.location ? `\n  at ${outcome.location}` : ""}`));
    const ways = outcome.advice?.map(({ purpose, flags }) => {
      const [name, value = true] = flags.slice(2).split(" ");
      return `- ${purpose} with ${resume(`, "args": ${JSON.stringify({ [name as string]: value })}`)}`;
    });
    if (ways) lines.push("Finished steps are saved, but a plain resume would fail again. If the user agrees:", ...ways);
    else lines.push(`Finished steps are saved. Once the cause is fixed, continue with ${resume()}.`);
  } else if (outcome.status === "waiting") {
    lines.push(part(outcome.questions.map((question) => `question: ${JSON.stringify(question)}`).join("\n")));
    lines.push(
      `This is for the user to decide. Pass on their answer with ${resume(', "question": <id>, "answer": …')}.`,
    );
    if (outcome.question.questionnaire) lines.push("A questionnaire's answer is a JSON object, by question key.");
  } else lines.push(`It was stopped on purpose. If the user wants it to go on, continue with ${resume()}.`);
  return lines.filter(Boolean).join("\n");
}

/** The workflows and their arguments, for the model. */
export function catalogText(workflows: readonly Listed[], cwd: string): string {
  const lines = workflows.flatMap((workflow) => [
    `- ${workflow.hidden ? relative(cwd, workflow.path) : workflow.name}: ${clip(oneLine(summaryOf(workflow)), 400)}`,
    ...(workflow.kind === "typed"
      ? inputLines(workflow, cwd)
      : argumentsOf(workflow).map(([name, argument]) => `  - ${name} ${argumentText(name, argument)}`)),
  ]);
  return [
    "The workflow tool can run these workflows. Under each are the keys of its args.",
    ...lines,
    'Every start and resume also takes "model" (<provider>/<id>, for all steps) and "budget" (US dollars).',
    'They take the command\'s other flags too, such as "deadline" and "patience" ("30m", "8h"), "max-requests" and "notify".',
    'ship and campaign also take "protect" (a list of globs), "min-score" (0 to 1), "message" ("repo"), "title", "signoff", "no-evidence", "pr" and, on a start, "quick" (for a small item: no planner, one review turn), "branch", "dir" and "issue" (a number or URL, in place of the work item).',
  ].join("\n");
}

function inputLines(workflow: Listed, cwd: string): string[] {
  if ("problem" in workflow) return [];
  const { input } = workflow.args;
  if (input && input.schema === undefined) return [];
  const schema = input && JSON.stringify(input.schema);
  return schema && schema.length <= SCHEMA_LENGTH
    ? [`  - input (${input.required ? "required" : "optional"}): a value that fits the JSON Schema ${schema}`]
    : [`  - input (JSON): read its schema first, at createWorkflow in ${relative(cwd, workflow.path)}`];
}

function argumentText(name: string, { type, label, required, unless, default: preset }: Argument): string {
  const types = {
    text: "text, or the path of a .md file",
    file: "the path of a file",
    number: "positive integer",
    run: "string",
    runs: "list of strings",
    change: "string",
  } as Record<string, string>;
  const notes = [
    types[type] ?? type,
    required && (unless ? `required without ${unless}` : "required"),
    preset !== undefined && `default ${JSON.stringify(preset)}`,
  ];
  return `(${notes.filter(Boolean).join("; ")})${label === name ? "" : `: ${oneLine(label)}`}`;
}
