import { describeError } from "../../base/errors.ts";
import type { Json } from "../../base/json.ts";
import type { Program } from "../../engine/execute.ts";
import { reportOf } from "../../engine/report.ts";
import { Stop } from "../../engine/stop.ts";
import { joinPath } from "../build/tree.ts";
import type { FlowNode, WorkflowNode } from "../build/types.ts";
import { runAgent } from "./agent-step.ts";
import { Constructs, type RunNode } from "./constructs.ts";
import type { FlowHooks } from "./events.ts";
import { Blocked, FlowRun, type Visit } from "./flow-run.ts";
import { runFunction } from "./function-step.ts";
import { runInteractive } from "./interactive-step.ts";
import { runMap } from "./map-step.ts";
import { runQuestionnaire } from "./question.ts";
import { checkSavedSteps } from "./saved-steps.ts";

/** Every attempt walks the workflow from the top. A node's path is its call's key, so saved steps answer at once. */
export function flowProgram(workflow: WorkflowNode, input: unknown, hooks: FlowHooks): Program {
  return async (scope) => {
    const { execution } = scope;
    checkSavedSteps(execution.journal, workflow);
    const flow = new FlowRun(scope, workflow, input, hooks);
    try {
      const output = await interpreter(flow).workflow({
        node: workflow,
        path: "",
        frame: { path: "", nodes: [], awaitAnswer: (answer) => execution.idle(answer) },
        input,
      });
      const result: Json = JSON.parse(JSON.stringify(output ?? null));
      return { result, report: output === undefined ? [] : reportOf(result), exitCode: 0 };
    } catch (error) {
      if (!(error instanceof Blocked)) execution.stop(asStop(error));
      throw execution.stopped;
    }
  };
}

function asStop(error: unknown): Stop {
  return error instanceof Stop ? error : Stop.failure(describeError(error));
}

function interpreter(flow: FlowRun): Constructs {
  const { hooks, results } = flow;

  async function dispatch({ node, ...at }: Visit<FlowNode>): Promise<unknown> {
    switch (node.kind) {
      case "function":
      case "interactive":
      case "agent": {
        const input = node.input ? await flow.fitInput(node.input, at.input) : undefined;
        if (node.kind === "interactive") return runInteractive(flow, { ...at, node, input });
        return node.kind === "agent"
          ? runAgent(flow, { ...at, node, input })
          : runFunction(flow, { ...at, node, input });
      }
      case "questionnaire":
        return runQuestionnaire(flow, { ...at, node });
      case "map":
        return runMap(flow, { ...at, node });
      default:
        return constructs[node.kind]({ ...at, node } as never);
    }
  }

  const run: RunNode = async (node, frame, input) => {
    const path = joinPath(frame.path, node.name);
    try {
      const output = await dispatch({ node, path, frame, input });
      results.set(path, output);
      hooks.onState?.(path, "completed", output);
      return output;
    } catch (error) {
      if (error instanceof Blocked || error instanceof Stop) {
        hooks.onState?.(path, error instanceof Blocked ? "blocked" : "cancelled");
        throw error;
      }
      const failure = describeError(error);
      hooks.onState?.(path, "crashed");
      hooks.onEvent({ type: "step-failed", path, error: failure.message, code: failure.code });
      throw flow.crash({ ...failure, message: `${path}: ${failure.message}` });
    }
  };
  const constructs = new Constructs(flow, run);
  return constructs;
}
