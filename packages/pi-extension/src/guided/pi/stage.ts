import type { ExtensionAPI, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { GuidedError, toFailure } from "../base/errors.ts";
import type { WorkflowerRuntimeOptions } from "../base/types.ts";
import { readModelLevels } from "../files/records.ts";
import { Gardener, registered } from "../gardener.ts";
import { MESSAGE_TYPE, type MessageDetails } from "../machine/boundary.ts";
import { kickoffLabel, kickoffPrompt, retryPrompt } from "../machine/kickoff.ts";
import { planModel } from "../machine/models.ts";
import { type Arrival, currentStep, type Position, type RuntimeDefaults } from "../machine/moves.ts";
import { showFooter, tell } from "./display.ts";
import { stepInstructions } from "./instructions.ts";
import { selectModel } from "./select-model.ts";

const TOOL_NAMES: readonly string[] = [
  "workflower_handoff",
  "workflower_state_set",
  "workflower_state_get",
  "workflower_state_list",
];

export interface Delivery extends WorkflowerRuntimeOptions {
  /** Put the kickoff in the conversation, but leave it to the user to set the agent going. */
  hold?: boolean;
}

export function gardenerFor({ cwd, sessionManager }: ExtensionContext): Gardener {
  return new Gardener(cwd, { sessionId: sessionManager.getSessionId(), sessionFile: sessionManager.getSessionFile() });
}

/** A garden may resume in another session, or on another branch of this one, whose messages are none of its own. */
function hasLostBoundary({ sessionManager }: ExtensionContext, { contextBoundaryEntryId }: Position): boolean {
  return !!contextBoundaryEntryId && !sessionManager.getBranch().some(({ id }) => id === contextBoundaryEntryId);
}

/** Makes Pi match the files: its tools, footer, model and conversation. */
export class Stage {
  readonly #pi: ExtensionAPI;
  #boundaryId: string | undefined;
  #problem: string | undefined;
  /** Kept for retries, so that a private command runs once for each start of its step. */
  #kickoff: { prompt: string; details: MessageDetails } | undefined;

  constructor(pi: ExtensionAPI) {
    this.#pi = pi;
    pi.on("input", ({ source, text }) => {
      if (source !== "extension" || text !== this.#kickoff?.prompt) return { action: "continue" };
      // A router passed our kickoff to `pi.sendUserMessage`, which would print all of it.
      this.#send(text, this.#kickoff.details, true);
      return { action: "handled" };
    });
  }

  /** The active position. A damaged file is reported once, and keeps the last boundary in force. */
  sync(ctx: ExtensionContext): Position | undefined {
    let position: Position | undefined;
    try {
      position = gardenerFor(ctx).active();
      this.#boundaryId = position?.contextBoundaryEntryId;
      this.#problem = undefined;
    } catch (error) {
      const { message } = toFailure(error);
      if (message !== this.#problem) tell(ctx, message, "warning");
      this.#problem = message;
    }
    const active = this.#pi.getActiveTools();
    const wanted = position
      ? [...new Set([...active, ...TOOL_NAMES])]
      : active.filter((it) => !TOOL_NAMES.includes(it));
    if (wanted.length !== active.length) this.#pi.setActiveTools(wanted);
    showFooter(ctx, position);
    return position;
  }

  boundaryId(ctx: ExtensionContext): string | undefined {
    try {
      this.#boundaryId = gardenerFor(ctx).active()?.contextBoundaryEntryId;
    } catch {
      // `sync` reports the damage.
    }
    return this.#boundaryId;
  }

  async kickOff(ctx: ExtensionContext, { position, clearContext }: Arrival, delivery: Delivery = {}): Promise<void> {
    const gardener = gardenerFor(ctx);
    try {
      const workflow = registered(position.id);
      const step = currentStep(workflow, position);
      const plan = planModel(workflow, step, position.runtimeDefaults, () => readModelLevels(gardener.layout));
      const prompt = await this.#prompt(ctx, position);
      await selectModel(this.#pi, ctx, plan);
      const details: MessageDetails = { label: kickoffLabel(workflow, position) };
      if (clearContext || hasLostBoundary(ctx, position)) {
        this.#pi.appendEntry("workflower-boundary");
        details.opens = ctx.sessionManager.getLeafId() ?? undefined;
        gardener.note({ ...position, contextBoundaryEntryId: details.opens });
      }
      this.#kickoff = { prompt, details };
      this.sync(ctx);
      if (delivery.sendUserMessage && !delivery.hold) await delivery.sendUserMessage(prompt);
      else this.#send(prompt, details, !delivery.hold);
    } catch (cause) {
      // Left active, a step that never began would be passed over by the next clean turn.
      gardener.stop();
      await this.restore(ctx, position.runtimeDefaults);
      const { code, message } = toFailure(cause);
      const remedy = `The garden is stopped. Once that is fixed, run /wf resume ${position.gardenName}`;
      throw new GuidedError(code, `${message}\n${remedy}`, { cause });
    }
  }

  async retry(ctx: ExtensionContext, position: Position): Promise<void> {
    const prompt = this.#kickoff?.prompt ?? (await this.#prompt(ctx, position));
    this.#send(retryPrompt(prompt, position), { label: kickoffLabel(registered(position.id), position) }, true);
  }

  /** Undoes what the garden did to this session. */
  async restore(ctx: ExtensionContext, defaults: RuntimeDefaults = {}): Promise<void> {
    this.sync(ctx);
    await selectModel(this.#pi, ctx, { wanted: [], fallback: defaults.model, thinkingLevel: defaults.thinkingLevel });
  }

  /** Hides the conversation so far from the model, and leaves it on screen. */
  closeContext(summary: string): void {
    this.#send(summary, { label: "Context cleared: the model no longer sees the messages above", closes: true }, false);
  }

  async #prompt(ctx: ExtensionContext, position: Position): Promise<string> {
    const workflow = registered(position.id);
    const instructions = await stepInstructions(this.#pi, ctx, position, currentStep(workflow, position));
    const workdir = gardenerFor(ctx).layout.flower(position.gardenName, position.activeFlowerName);
    return kickoffPrompt(workflow, position, workdir, instructions);
  }

  #send(content: string, details: MessageDetails, triggerTurn: boolean): void {
    const message = { customType: MESSAGE_TYPE, content, display: true, details };
    this.#pi.sendMessage(message, { triggerTurn, deliverAs: "followUp" });
  }
}
