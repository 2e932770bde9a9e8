import type { AgentToolResult, ExtensionAPI, ToolDefinition } from "@mariozechner/pi-coding-agent";
import { launchOf, steeringOf, TOOL_ADVICE, type ToolInput, tidyInput } from "@workflows/core/tool";
import type { TUnsafe } from "typebox";
import { messageOf } from "../base/errors.ts";
import { clip, plain } from "../base/text.ts";
import { drive, handedOver } from "../run/drive.ts";
import type { Outcome } from "../run/outcome.ts";
import { Progress, type RunDetails } from "../run/progress.ts";
import { steer, steeredText } from "../run/steer.ts";
import type { Session } from "../session/session.ts";
import { catalogText, outcomeText } from "../view/model-text.ts";
import { draw, runRows, textRows } from "../view/rows.ts";
import { callTitle, INPUT_SCHEMA, withJsonInput } from "./input.ts";

const NAME = "workflow";

const OUTPUT_SCHEMA = {
  type: "object",
  properties: {
    runId: { type: "string" },
    status: { type: "string", enum: ["finished", "failed", "interrupted", "waiting", "running", "queued"] },
    result: { description: "Of a finished run: what the workflow returned" },
    report: { type: "array", items: { type: "string" }, description: "Of a finished run: its report lines" },
    branch: { type: "string", description: "Of a run with a worktree: the branch that has its work" },
    error: { type: "string", description: "Of a failed run" },
    advice: { type: "array", items: { type: "object" }, description: "Of a failed run: the flags that would help" },
    standing: { type: "object", description: "Where its change stands: state, reason, doubts and actions" },
    questions: { type: "array", items: { type: "object" }, description: "Of a waiting run" },
  },
  required: ["runId", "status"],
};

const stopped = (status?: string): boolean => status === "failed" || status === "interrupted";
const textOf = (text: string): AgentToolResult<unknown>["content"] => [{ type: "text", text }];

/** The result of a call that followed no run. */
function note(text: string, structuredContent?: object): AgentToolResult<undefined> {
  return { content: textOf(text), details: undefined, ...(structuredContent && { structuredContent }) };
}

export function registerTool(pi: ExtensionAPI, session: Session): void {
  const tool: ToolDefinition<TUnsafe<ToolInput>, RunDetails | undefined> & { outputSchema: object } = {
    name: NAME,
    label: "Workflow",
    description:
      "Run a workflow, which is multi-step agent work in sessions of its own, and wait until it ends. " +
      "Give name and args to start one, or resume to continue a run that failed, was interrupted or waits for an answer. " +
      "An answer also reaches a run that still works. Give steer and text to pass the user's words to a run's agent. " +
      `The system prompt lists the workflows and their arguments. ${TOOL_ADVICE}`,
    promptSnippet: "Start or resume a workflow, such as ship, when the user asks for one",
    parameters: INPUT_SCHEMA as TUnsafe<ToolInput>,
    outputSchema: OUTPUT_SCHEMA,
    prepareArguments: tidyInput,

    async execute(_id, input, signal, onUpdate, ctx) {
      const progress = new Progress(callTitle(input));
      const place = session.place(ctx);
      const steering = steeringOf(input);
      if (steering) {
        const steered = await steer(place, steering);
        return note(steeredText(steered), { runId: steered.runId, status: steered.state });
      }
      const stop = AbortSignal.any([session.ended, ...(signal ? [signal] : [])]);
      const launch = launchOf(await withJsonInput(input, place.cwd, () => session.catalog.read(place)));
      const running = drive(launch, {
        place,
        progress,
        signal: stop,
        onStep: (line) => onUpdate?.({ content: textOf(clip(line, 2000)), details: progress.details() }),
        ask: (question, withdrawn) => session.ask(progress.heading, question, stop, withdrawn),
      });
      const outcome = await session.outlast(running);
      if (typeof outcome === "string") {
        const run = handedOver(outcome);
        return note(run?.said ?? outcome, run && { runId: run.runId, status: run.status });
      }
      return {
        content: textOf(outcomeText(outcome, progress.warnings)),
        details: progress.details(outcome),
        structuredContent: structured(outcome),
        isError: stopped(outcome.status),
      };
    },

    renderCall: (input, theme) => draw([{ text: `workflow ${callTitle(input)}`.trim(), colour: "toolTitle" }], theme),
    renderResult({ content, details }, { expanded }, theme, { isError }) {
      if (details?.steps) return draw(runRows(details, expanded), theme);
      const text = content.map((part) => (part.type === "text" ? part.text : "")).join("\n");
      return draw(textRows(plain(text).split("\n"), isError ? "error" : "toolOutput", expanded), theme);
    },
  };
  pi.registerTool(tool);

  // Pi 0.73 ignores a returned `isError`, and throwing would lose the steps.
  pi.on("tool_result", ({ toolName, details, isError }) =>
    toolName === NAME && !isError && stopped((details as RunDetails | undefined)?.status)
      ? { isError: true }
      : undefined,
  );

  pi.on("before_agent_start", async (event, ctx) => {
    if (!pi.getActiveTools().includes(NAME)) return undefined;
    const place = session.place(ctx);
    const text = await session.catalog.read(place).then(
      (workflows) => catalogText(workflows, place.cwd),
      (error) => `The workflows could not be listed: ${clip(messageOf(error), 1000)}`,
    );
    // Where Pi has sections, it sends only the one that changed, which keeps the provider's cache.
    const { sections } = event.systemPromptOptions as { sections?: Record<string, string> };
    if (!sections) return { systemPrompt: `${event.systemPrompt}\n\n<workflows>\n${text}\n</workflows>` };
    sections.workflows = text;
    return undefined;
  });
}

function structured(outcome: Outcome): object {
  return Object.fromEntries(Object.entries(outcome).filter(([key]) => key in OUTPUT_SCHEMA.properties));
}
