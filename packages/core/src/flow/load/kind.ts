import { existsSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { inspect } from "node:util";
import { WorkflowError } from "../../base/errors.ts";
import { runPaths } from "../../base/paths.ts";
import { printingAsUsual, printingToStderr } from "../../base/stdout.ts";
import { badUsage } from "../../catalog/arguments.ts";
import { findProfile } from "../../catalog/inputs.ts";
import { readModelReference, readProfile } from "../../catalog/profiles.ts";
import type { RunEvent } from "../../engine/events.ts";
import type { Program } from "../../engine/execute.ts";
import type { Launch, WorkflowKind } from "../../engine/kind.ts";
import { problemsOf, warningsOf } from "../build/problems.ts";
import { walk } from "../build/tree.ts";
import type { WorkflowNode } from "../build/types.ts";
import { badWorkflow } from "../build/validate.ts";
import { locate } from "../location.ts";
import type { FlowHooks, StepEvent } from "../run/events.ts";
import { flowProgram } from "../run/program.ts";
import { misfit } from "../values.ts";
import { admitGuest, catchingStrays, enterDirectory, letSignalsIn } from "./host-process.ts";
import { forgetWorkflow, importWorkflow } from "./import-workflow.ts";
import { lockProject } from "./project-lock.ts";
import { markingNothing, markingProcesses } from "./step-processes.ts";

export const typed: WorkflowKind = {
  async check(_name, inputs) {
    const { path } = inputs.origin;
    const workflow = await importWorkflow(path, ".");
    forgetWorkflow(path);
    const problems = problemsOf(workflow);
    if (problems.length > 0) throw badWorkflow(workflow, problems.join("\n"));
    for (const model of modelsOf(workflow)) {
      if (model !== undefined) readModelReference(model);
      await readProfile(findProfile(inputs, "default"));
    }
  },

  async launch(launch) {
    const { header, runsDir } = launch;
    if (!existsSync(header.cwd)) {
      const message = `the run's directory ${header.cwd} is gone; put it back, then resume`;
      throw new WorkflowError("directory-missing", message);
    }
    // Before the import, because a file's top level may use the directory too, and a resume may be typed anywhere.
    const moveBack = enterDirectory(header);
    const dismiss = admitGuest();
    function leave(): void {
      dismiss();
      moveBack();
    }
    try {
      const program = await programOf(launch);
      const lock = lockProject(runsDir, header);
      function release(): void {
        lock.release();
        leave();
      }
      return { program, release };
    } catch (error) {
      leave();
      throw error;
    }
  },
};

async function programOf({ header, inputs, args, settings, models, runsDir }: Launch): Promise<Program> {
  const { path } = inputs.origin;
  const workflow = await importWorkflow(path, ".");
  forgetWorkflow(path);
  const problem = misfit(workflow.input, args.input);
  if (problem !== undefined) throw badUsage(`the input does not fit the schema of ${workflow.name}: ${problem}`);
  for (const model of modelsOf(workflow))
    await models.check(inputs, ["default"], { model: model ?? settings.defaultModel });

  const folder = dirname(realpathSync(path));
  const place = (error: unknown): string | undefined => locate(error, folder, header.cwd);
  const { stopRequest } = runPaths(runsDir, header.runId);
  return (scope) => {
    const emit = (line: RunEvent): void => markingNothing(() => printingAsUsual(() => scope.execution.emit(line)));
    for (const message of warningsOf(workflow)) scope.execution.emit({ type: "warning", message });
    const hooks: FlowHooks = {
      file: path,
      guest: (code) => markingProcesses(header.runId, () => printingToStderr(code)),
      // `workflows stop` signals no child, so what the code gave is whole, and is saved before the stop is seen.
      afterGuest: () => (existsSync(stopRequest) ? undefined : letSignalsIn()),
      sleep: (ms, signal) => setTimeout(ms, undefined, { signal }),
      locate: place,
      warn: (message) => emit({ type: "warning", message }),
      onEvent(event) {
        const line = progressOf(event);
        if (line) emit(line);
      },
    };
    return catchingStrays(scope, place, () => flowProgram(workflow, args.input, hooks)(scope));
  };
}

/** The models that the agent steps name. `undefined` stands for the session's default. */
function modelsOf({ nodes, defaultModel }: WorkflowNode): Set<string | undefined> {
  const placed = [...walk(nodes, { defaultModel })];
  return new Set(
    placed.flatMap(({ node, defaultModel }) => (node.kind === "agent" ? [node.model ?? defaultModel] : [])),
  );
}

function progressOf(event: StepEvent): RunEvent | undefined {
  const { path } = event;
  if (event.type === "step-started") return { type: "phase", title: path };
  if (event.type === "step-retry") return { type: "log", text: `${path}: try ${event.attempt} failed: ${event.error}` };
  if (event.type === "step-failed" && event.optional) {
    return { type: "warning", message: `the optional step ${path} failed: ${event.error}` };
  }
  if (event.type !== "step-log") return undefined;
  const text = `${path}: ${event.message}${event.data === undefined ? "" : ` ${inspect(event.data, { breakLength: Infinity })}`}`;
  return event.level === "warn" || event.level === "error" ? { type: "warning", message: text } : { type: "log", text };
}
