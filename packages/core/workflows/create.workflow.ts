import { readFileSync } from "node:fs";
import {
  createAgentStep,
  createQuestionnaireStep,
  createStep,
  createWorkflow,
  type RunContext,
} from "@workflows/core/flow";
import { Type } from "typebox";
import { findTarget, loadProblem, type Target, writeNew } from "./create/files.ts";

const ATTEMPTS = 5;

const Brief = Type.Object(
  {
    goal: Type.String({ title: "Goal", description: "What should the workflow do?", minLength: 1 }),
    name: Type.String({
      title: "Name",
      description: "What should its file be called? Give a name or a path.",
      minLength: 1,
    }),
  },
  { title: "Create a workflow" },
);
const Design = Type.Object({ plan: Type.String(), approved: Type.Boolean() });
const Draft = Type.Object({ source: Type.String({ description: "The whole TypeScript file, without a code fence" }) });
const Checked = Type.Object({ source: Type.String(), problem: Type.Optional(Type.String()) });

const targetOf = (ctx: RunContext): Target => ctx.getStepResult("target") as Target;

const brief = createQuestionnaireStep({ name: "brief", output: Brief });

const target = createStep({ name: "target", input: Brief, run: ({ input }) => findTarget(input.name) });

const design = createAgentStep({
  name: "design",
  output: Design,
  asks: true,
  prompt({ ctx }) {
    if (ctx.getStepResult("design")) {
      return "Revise the plan as the user asked, or ask what to change if they did not say. Then put it to them as before.";
    }
    return `Design a typed workflow together with the user. You may read the project, but change no file and write no code yet.

1. Where the goal leaves open something that changes the design, ask, several questions at a time, with options if you can.
2. Make a short plan in plain words: the input, each step and whether code or an agent does it, when each loop ends, and
   every effect, such as a write, a commit or a request. Use an agent only where judgement is needed.
3. Put it to the user with askUser: the whole plan as the title, and one question of the kind single, with the key
   decision, the options Approve and Revise, and allowOther, so that they can type a change.
4. Respond with the plan as they saw it. approved is true only if they chose Approve.

## goal
${ctx.getStepResult<{ goal: string }>("brief")?.goal}

## what a workflow can do
${readFileSync(new URL("./create/api.md", import.meta.url), "utf8")}`;
  },
});

const generate = createAgentStep({
  name: "generate",
  output: Draft,
  prompt({ ctx }) {
    const problem = ctx.getStepResult<{ problem?: string }>("load")?.problem;
    if (problem) return `The loader refused that file. Respond with the whole file, corrected.\n\n## error\n${problem}`;
    const { file, name } = targetOf(ctx);
    return `Write the approved plan as the file ${file}, with the API described above. Name the workflow "${name}" and give it
a description. Respond with the source, and do not save or run it: a later step loads it and saves it.

## plan
${ctx.getStepResult<{ plan: string }>("design")?.plan}`;
  },
});

const load = createStep({
  name: "load",
  input: Draft,
  output: Checked,
  async run({ input, ctx, logger }) {
    const source = `${input.source.trim().replace(/^```\w*\n(.*)\n```$/s, "$1")}\n`;
    const problem = await loadProblem(targetOf(ctx), source, ctx.runId);
    if (problem === undefined) return { source };
    logger.info(problem);
    return { source, problem };
  },
});

const write = createStep({
  name: "write",
  input: Checked,
  run({ input, ctx }) {
    const { file, name, command } = targetOf(ctx);
    writeNew(file, input.source);
    const next = [`read it, then run it with: workflows ${command}`, `or in Pi: /workflow run ${command}`];
    return { file, name, report: [`created ${file}`, ...next] };
  },
});

const attempt = createWorkflow({ name: "attempt" }).then(generate).then(load).commit();

export default createWorkflow({
  name: "create",
  description: "Interview you, agree on a plan, and write a new typed workflow.",
})
  .then(brief)
  .then(target)
  .dountil(design, (_ctx, last) => last.approved, { name: "until-approved", maxIterations: 20 })
  .dountil(attempt, (_ctx, last) => last.problem === undefined, { name: "until-valid", maxIterations: ATTEMPTS })
  .then(write)
  .commit();
