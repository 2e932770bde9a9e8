import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { toFailure } from "../base/errors.ts";
import type { WorkflowDefinition, WorkflowerSetupOptions } from "../base/types.ts";
import { allowReplacements, registry } from "../catalog/registry.ts";
import { completePipeline, completeWf } from "../completions.ts";
import { registerSkillFolders } from "../files/skills.ts";
import type { Gardener } from "../gardener.ts";
import { hiddenCount, MESSAGE_TYPE, visiblePart } from "../machine/boundary.ts";
import { type Invocation, nextCommand, startCommand, wfCommand } from "./commands.ts";
import { renderLabel, tell } from "./display.ts";
import { Guide, guides } from "./guide.ts";
import { gardenerFor } from "./stage.ts";
import { registerTools } from "./tools.ts";

const ROLL_CALL = "workflower:roll-call";

/** Gives Pi the guided commands and tools. Any number of packages may call it: the first does the work. */
export function setupWorkflower(pi: ExtensionAPI, options: WorkflowerSetupOptions = {}): void {
  if (options.packageUrl) registerSkillFolders(String(options.packageUrl));
  // Each package gets a `pi` of its own, but those of one session share an event bus, which delivers synchronously.
  const rollCall = { answered: false };
  pi.events.emit(ROLL_CALL, rollCall);
  if (!rollCall.answered) install(pi);
  else
    pi.on("session_start", (_event, ctx) => {
      // Pi 0.73 drops the commands of a package that threw while loading, but leaves it on the bus.
      if (!pi.getCommands().some(({ name }) => /^wf(:\d+)?$/.test(name))) install(pi)(ctx);
    });
}

/** Returns what to do when the session starts. */
function install(pi: ExtensionAPI): (ctx: ExtensionContext) => void {
  const guide = new Guide(pi);
  let gardener: Gardener | undefined;
  const attach = (ctx: ExtensionContext): void => {
    gardener = gardenerFor(ctx);
    guides().set(gardener.session.sessionId, guide);
    guide.stage.sync(ctx);
  };
  const run = async (ctx: ExtensionContext, command: (invocation: Invocation) => Promise<void>): Promise<void> => {
    gardener = gardenerFor(ctx);
    guides().set(gardener.session.sessionId, guide);
    await command({ pi, guide, ctx }).catch((error) => tell(ctx, toFailure(error).message, "error"));
  };
  const addStartCommand = ({ id, steps, userInvocable }: WorkflowDefinition): void => {
    if (userInvocable === false) return;
    pi.registerCommand(`wf:${id}`, {
      description: `Guided workflow: ${steps.map((step) => step.id).join(" → ")}`,
      getArgumentCompletions: completePipeline,
      handler: (args, ctx) => run(ctx, (it) => startCommand(it, id, args)),
    });
  };
  const onRegistered = (workflow: WorkflowDefinition): void => {
    try {
      addStartCommand(workflow);
    } catch {
      // Pi retired this `pi` without a shutdown, as it does when a load fails. That is no fault of the caller's.
      registry().listeners.delete(onRegistered);
    }
  };

  pi.registerCommand("wf", {
    description: "Guided workflows: status, stop, list, resume, clean, state",
    getArgumentCompletions: (typed) => (gardener ? completeWf(gardener, typed) : null),
    handler: (args, ctx) => run(ctx, (it) => wfCommand(it, args)),
  });
  pi.registerCommand("next", {
    description: "Go on to the next step of the guided workflow",
    handler: (args, ctx) => run(ctx, (it) => nextCommand(it, args)),
  });
  registry().workflows.forEach(addStartCommand);
  registry().listeners.add(onRegistered);
  registerTools(pi);
  pi.registerMessageRenderer(MESSAGE_TYPE, renderLabel);

  pi.on("input", async ({ text, source }, ctx) => {
    // A /wf: that no command took names a hidden or unknown workflow. Sent on, it would be a paid prompt.
    const [, id, args = ""] = /^\s*\/wf:([^\s|]*)(.*)$/s.exec(text) ?? [];
    if (id === undefined || source === "extension") return { action: "continue" };
    await run(ctx, (it) => startCommand(it, id, args));
    return { action: "handled" };
  });
  pi.on("context", ({ messages }, ctx) => {
    const hidden = hiddenCount(messages, guide.stage.boundaryId(ctx));
    return hidden > 0 ? { messages: messages.slice(hidden) } : undefined;
  });
  pi.on("session_before_compact", ({ preparation }, ctx) => {
    Object.assign(preparation, visiblePart(preparation, guide.stage.boundaryId(ctx)));
  });
  pi.on("session_start", (_event, ctx) => attach(ctx));
  pi.on("session_tree", (_event, ctx) => attach(ctx));
  pi.on("before_agent_start", (_event, ctx) => attach(ctx));

  const leaveBus = pi.events.on(ROLL_CALL, (rollCall) => Object.assign(rollCall as object, { answered: true }));
  pi.on("session_shutdown", (_event, ctx) => {
    leaveBus();
    registry().listeners.delete(onRegistered);
    guides().delete(ctx.sessionManager.getSessionId());
    allowReplacements();
  });
  return attach;
}
