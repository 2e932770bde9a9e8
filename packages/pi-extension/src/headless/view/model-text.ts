import { relative } from "node:path";
import type { Argument } from "@workflows/core";
import { clip, oneLine } from "../base/text.ts";
import { argumentsOf, type Listed, summaryOf } from "../run/catalog.ts";
import { decisions, type Outcome, waysOn } from "../run/outcome.ts";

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
  const lines = [`run ${runId} ${status}`, ...(outcome.branch ? [`branch: ${outcome.branch}`] : []), ...warnings];
  if (outcome.status === "finished") {
    const { report, result } = outcome;
    lines.push(part([...(outcome.brief ?? []), ...report].join("\n")));
    // Without a report of its own, a workflow's report is its result.
    if (result && typeof result === "object" && "report" in result) {
      // A long memory must not push out what the user has to hear.
      const { reason, warnings, evidence, findings, followUps } = result as Record<string, unknown>;
      const first = { reason, warnings, evidence, findings, followUps };
      lines.push(part(`result: ${JSON.stringify({ ...first, ...result, report: undefined })}`));
    }
    if (decisions(outcome).length > 0) lines.push("The user can go on with:", ...decisions(outcome));
  } else if (outcome.status === "failed") {
    lines.push(part(`${outcome.error}${outcome.location ? `\n  at ${outcome.location}` : ""}`));
    const ways = waysOn(outcome).map(
      ({ purpose, flags }) => `- ${purpose} with ${resume(`, "args": ${JSON.stringify(flags)}`)}`,
    );
    if (ways.length > 0)
      lines.push("Finished steps are saved, but a plain resume would fail again. If the user agrees:", ...ways);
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
    ...settingLines(workflows),
    'A key without a <value> takes true, and false changes nothing: turn a setting off with a key such as "no-quick" or "no-evidence". "install" fetches the dependencies, "setup" prepares the worktree after that, "pr" pushes the branch and opens a pull request, "issue" replaces the work item, and "quick" is for a small item.',
    'A <duration> is written as "30m" or "8h", and several globs as a list. With args { "help": true }, a start or a resume only explains its keys.',
  ].join("\n");
}

/** Each setting once, under the workflows that take it. */
function settingLines(workflows: readonly Listed[]): string[] {
  const usable = workflows.filter(({ settings }) => settings);
  const byTakers = new Map<string, string[]>();
  for (const setting of new Set(usable.flatMap(({ settings = [] }) => settings))) {
    const takers = usable.filter(({ settings }) => settings?.includes(setting)).map(({ name }) => name);
    const who = takers.length === usable.length ? "every workflow" : takers.join(", ");
    byTakers.set(who, [...(byTakers.get(who) ?? []), setting]);
  }
  return [...byTakers].map(([who, settings]) => `Further keys of ${who}: ${settings.join(", ")}.`);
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
    backlog: "the path of a file or a folder",
    workflow: "the name of a workflow",
  } as Record<string, string>;
  const notes = [
    types[type] ?? type,
    required && (unless ? `required without ${unless}` : "required"),
    preset !== undefined && `default ${JSON.stringify(preset)}`,
  ];
  return `(${notes.filter(Boolean).join("; ")})${label === name ? "" : `: ${oneLine(label)}`}`;
}
