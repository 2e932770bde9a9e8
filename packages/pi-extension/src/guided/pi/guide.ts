import { setTimeout as sleep } from "node:timers/promises";
import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@mariozechner/pi-coding-agent";
import { GuidedError, toFailure } from "../base/errors.ts";
import type { WorkflowerRuntimeOptions } from "../base/types.ts";
import { invocableWorkflow, processWide } from "../catalog/registry.ts";
import { type Completion, registered } from "../gardener.ts";
import { afterTurn, currentStep, MAX_ATTEMPTS, type Position, type TurnOutcome } from "../machine/moves.ts";
import { tell } from "./display.ts";
import { gardenerFor, Stage } from "./stage.ts";
import { Turns } from "./turns.ts";

/** `command` is there only while the user's own command runs, because only that may open a new session. */
type Move = (ctx: ExtensionContext, command?: ExtensionCommandContext) => Promise<void>;

/** By session id. Other copies of this package call `handOff` and `stage.restore`, so those two may not change. */
export function guides(): Map<string, Guide> {
  return processWide("guides", () => new Map());
}

/**
 * Decides when a session's garden moves. Steps start only between turns: Pi 0.73 cannot change the model within one,
 * and a boundary there could part a tool call from its result.
 */
export class Guide {
  readonly stage: Stage;
  readonly #turns: Turns;
  #work: Promise<unknown> = Promise.resolve();
  #working = 0;
  #typedAhead: { text: string; move: Move } | undefined;
  #handoff: ({ position: Position } & WorkflowerRuntimeOptions) | undefined;

  constructor(pi: ExtensionAPI) {
    this.stage = new Stage(pi);
    this.#turns = new Turns(pi, (ctx, outcome) =>
      this.#inOrder(() => this.#settled(ctx, outcome)).catch((error) => tell(ctx, toFailure(error).message, "error")),
    );
  }

  /** Makes the move that the user typed as `text`: now, or when the running turn ends. */
  async request(ctx: ExtensionContext, text: string, move: Move): Promise<void> {
    const { hasUI } = ctx;
    await this.#inOrder(async () => {
      if (!this.#turns.busy(ctx)) return move(ctx, "newSession" in ctx ? (ctx as ExtensionCommandContext) : undefined);
      if (this.#typedAhead)
        // Error agent-busy: Another command already waits for this turn.
        throw new GuidedError("agent-busy", `${this.#typedAhead.text} is already waiting for this turn to end.`);
      this.#typedAhead = { text, move };
      tell(ctx, `${text} will run when this turn ends. Esc cancels both.`);
    });
    // Print mode exits when its command returns, so there the command lasts as long as the steps that it set off.
    while (!hasUI && (this.#working > 0 || this.#turns.busy(ctx))) await sleep(20);
  }

  async next(ctx: ExtensionContext, command?: ExtensionCommandContext): Promise<void> {
    const result = gardenerFor(ctx).next();
    await ("clearContext" in result ? this.stage.kickOff(ctx, result) : this.#complete(ctx, result, command));
  }

  stop(ctx: ExtensionContext): Promise<Position> {
    return this.#inOrder(async () => {
      const position = gardenerFor(ctx).stop();
      this.#typedAhead = undefined;
      this.#handoff = undefined;
      await this.stage.restore(ctx, position.runtimeDefaults);
      return position;
    });
  }

  handOff(ctx: ExtensionContext, workflowId: string, options: WorkflowerRuntimeOptions): Promise<string> {
    return this.#inOrder(async () => {
      const gardener = gardenerFor(ctx);
      gardener.requireActive();
      if (this.#handoff)
        // Error already-handed-off: This turn has already handed off.
        throw new GuidedError("already-handed-off", `This turn already handed off to ${this.#handoff.position.id}.`);
      const position = gardener.handOff(invocableWorkflow(workflowId, "model"));
      const done = `Handed off to ${workflowId}, as flower ${position.activeFlowerName} of garden ${position.gardenName}.`;
      if (this.#turns.busy(ctx)) {
        this.#handoff = { position, sendUserMessage: options.sendUserMessage };
        return `${done} Its first step starts when this turn ends, so end it now.`;
      }
      await this.stage.kickOff(ctx, { position, clearContext: false }, options);
      return done;
    });
  }

  async #settled(ctx: ExtensionContext, outcome: TurnOutcome | undefined): Promise<void> {
    const [handoff, typedAhead] = [this.#handoff, this.#typedAhead];
    this.#handoff = undefined;
    this.#typedAhead = undefined;
    const interrupted = outcome === "aborted" || outcome === "failed";
    if (typedAhead && !handoff && !interrupted) return typedAhead.move(ctx);
    if (typedAhead)
      tell(ctx, `${typedAhead.text} did not run: the turn ${handoff ? "handed off" : "did not finish"}.`, "warning");
    if (handoff) {
      const { position, sendUserMessage } = handoff;
      const hold = outcome === "aborted";
      await this.stage.kickOff(ctx, { position, clearContext: false }, { sendUserMessage, hold });
      if (hold) tell(ctx, `Workflow ${position.id} is ready. Send any message to begin its first step.`);
    } else if (outcome) await this.#autoNext(ctx, outcome);
  }

  async #autoNext(ctx: ExtensionContext, outcome: TurnOutcome): Promise<void> {
    const position = this.stage.sync(ctx);
    if (!position) return;
    const workflow = registered(position.id);
    const reaction = afterTurn(workflow, position, outcome);
    if (reaction.kind === "advance") await this.next(ctx);
    if (!("position" in reaction)) return;
    gardenerFor(ctx).note(reaction.position);
    if (reaction.kind === "retry") return this.stage.retry(ctx, reaction.position);
    const failure = `Step ${currentStep(workflow, position).id} failed ${MAX_ATTEMPTS} attempts and is still active.`;
    tell(ctx, `${failure} Send a message to try again, or run /next to skip it.`, "error");
  }

  async #complete(ctx: ExtensionContext, completion: Completion, command?: ExtensionCommandContext): Promise<void> {
    const { workflow, position, keptAt, warnings } = completion;
    const kept = keptAt ? ` Its files are in ${keptAt}` : "";
    const summary = `Workflow ${workflow.id} complete (garden ${position.gardenName}).${kept}`;
    const report = (to: ExtensionContext): void =>
      tell(to, [summary, ...warnings].join("\n"), warnings.length > 0 ? "warning" : "info");
    await this.stage.restore(ctx, position.runtimeDefaults);
    if (workflow.clearOnCompletion === false || !ctx.hasUI) return report(ctx);
    const fresh = command && (await openSession(command));
    if (fresh) {
      await guides().get(fresh.sessionManager.getSessionId())?.stage.restore(fresh, position.runtimeDefaults);
      return report(fresh);
    }
    this.stage.closeContext(summary);
    report(ctx);
  }

  #inOrder<T>(work: () => Promise<T>): Promise<T> {
    this.#working++;
    const result = this.#work.then(work).finally(() => this.#working--);
    this.#work = result.catch(() => {});
    return result;
  }
}

/** Pi 0.73 redraws the chat after `withSession`, so anything said inside that callback would be wiped. */
async function openSession(command: ExtensionCommandContext): Promise<ExtensionContext | undefined> {
  let fresh: ExtensionContext | undefined;
  await command.newSession({
    async withSession(ctx) {
      fresh = ctx;
    },
  });
  return fresh;
}
