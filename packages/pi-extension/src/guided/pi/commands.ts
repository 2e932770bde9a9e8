import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import {
  firstWord,
  parseResume,
  parseStart,
  parseValue,
  RESUME_USAGE,
  startUsage,
  usage,
  words,
} from "../arguments.ts";
import { GuidedError } from "../base/errors.ts";
import { checkGardenName } from "../base/names.ts";
import { findWorkflow, invocableWorkflow } from "../catalog/registry.ts";
import { removeGarden } from "../files/clean-up.ts";
import { listReport, statusReport } from "../reports.ts";
import { tell } from "./display.ts";
import type { Guide } from "./guide.ts";
import { createWorkflowerRuntime, orThrow } from "./runtime.ts";
import { currentDefaults } from "./select-model.ts";
import { gardenerFor } from "./stage.ts";

const STATE_USAGE = ["/wf state list", "/wf state get <key>", "/wf state set <key> <json>"];
const CLEAN_USAGE = "/wf clean <garden-name>";

export interface Invocation {
  pi: ExtensionAPI;
  guide: Guide;
  ctx: ExtensionContext;
}

/** `/wf:<id>`, which starts a garden or hands off within the active one. */
export async function startCommand({ pi, guide, ctx }: Invocation, id: string, args: string): Promise<void> {
  const workflow = invocableWorkflow(id, "user");
  const { gardenName, queue } = parseStart(id, args);
  for (const queued of queue) invocableWorkflow(queued, "user");
  const active = gardenerFor(ctx).active();
  if (active && gardenName)
    throw new GuidedError(
      "workflow-active",
      `Garden ${active.gardenName} is already active. Hand off within it by running /wf:${id} with no name, or run /wf stop first.`,
    );
  if (!active && !gardenName) throw startUsage(id);
  if (gardenName) checkGardenName(gardenName);

  await guide.request(ctx, `/wf:${id}`, (ctx) => {
    const gardener = gardenerFor(ctx);
    if (gardenName)
      return guide.stage.kickOff(ctx, gardener.start(workflow, gardenName, queue, currentDefaults(pi, ctx)));
    const from = gardener.requireActive();
    const clearContext = findWorkflow(from.id)?.steps[from.currentStepIndex]?.clearOnNext === true;
    return guide.stage.kickOff(ctx, { position: gardener.handOff(workflow, queue), clearContext });
  });
}

export async function nextCommand({ guide, ctx }: Invocation, args: string): Promise<void> {
  if (args.trim()) throw usage("/next");
  gardenerFor(ctx).requireActive();
  await guide.request(ctx, "/next", (ctx, command) => guide.next(ctx, command));
}

export async function wfCommand(invocation: Invocation, args: string): Promise<void> {
  const { guide, ctx } = invocation;
  const [name, rest] = firstWord(args.trim() || "status");
  const gardener = gardenerFor(ctx);
  if (name === "state") return tell(ctx, await stateCommand(invocation, rest));
  if (name === "resume") {
    const { gardenName, step } = parseResume(rest);
    return guide.request(ctx, "/wf resume", (ctx) => guide.stage.kickOff(ctx, gardener.resume(gardenName, step)));
  }
  if (name === "clean") {
    if (words(rest).length !== 1) throw usage(CLEAN_USAGE);
    removeGarden(gardener.layout, rest, gardener.session);
    return tell(ctx, `Removed garden ${rest}.`);
  }
  if (name === "stop" && !rest) {
    if (!gardener.active()) return tell(ctx, "No active workflow to stop.");
    const { id, gardenName } = await guide.stop(ctx);
    return tell(ctx, `Stopped workflow ${id} in garden ${gardenName}. Continue with /wf resume ${gardenName}`);
  }
  if (rest || (name !== "status" && name !== "list"))
    throw usage("/wf status | stop | list", RESUME_USAGE, CLEAN_USAGE, ...STATE_USAGE);
  const { text, level } = name === "status" ? statusReport(gardener) : listReport(gardener);
  tell(ctx, text, level);
}

async function stateCommand({ pi, ctx }: Invocation, args: string): Promise<string> {
  const { state } = createWorkflowerRuntime(pi, ctx);
  const [action, rest] = firstWord(args);
  const [key, json] = firstWord(rest);
  if (action === "set" && json) return (await orThrow(state.set(key, parseValue(json)))).message;
  if (action === "get" && key && !json) {
    const { entry } = await orThrow(state.get(key));
    return entry ? `${key} = ${JSON.stringify(entry.value, null, 2)}` : `${key} is not set.`;
  }
  if (action !== "list" || key) throw usage(...STATE_USAGE);
  const { keys, values } = await orThrow(state.list());
  const preview = (json: string): string => (json.length > 200 ? `${json.slice(0, 200)}…` : json);
  const lines = keys.map((key) => `${key} = ${preview(JSON.stringify(values[key]?.value))}`);
  return lines.join("\n") || "No garden state is set.";
}
