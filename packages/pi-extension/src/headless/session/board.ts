import type { MessageRenderer } from "@mariozechner/pi-coding-agent";
import type { Launch } from "@workflows/core/tool";
import { tell } from "../../guided/pi/display.ts";
import { messageOf } from "../base/errors.ts";
import type { Place } from "../base/place.ts";
import { dollars, elapsed, oneLine, plain, shortId } from "../base/text.ts";
import { drive, handedOver } from "../run/drive.ts";
import type { Outcome } from "../run/outcome.ts";
import { Progress, type RunDetails } from "../run/progress.ts";
import { outcomeText } from "../view/model-text.ts";
import { draw, runRows } from "../view/rows.ts";
import { widgetLines } from "../view/widget.ts";
import type { Session } from "./session.ts";

export const OUTCOME_MESSAGE = "workflow-outcome";
const TICK_MS = 250;

type Posted = RunDetails & { heading: string; figures: string };

export interface LiveRun {
  key: string;
  progress: Progress;
  stop: AbortController;
  /** Resolves once the process has ended. */
  done: Promise<void>;
  ending?: { outcome: Outcome; details: Posted } | { notice: string; level: "info" | "error" };
  /** The widget as it was last sent. */
  shown?: string;
}

/** The runs that `/workflow` started, from their widget to their message. They may move on to another session. */
export class Board {
  readonly #runs = new Set<LiveRun>();
  #session?: Session;
  #timer?: NodeJS.Timeout;
  #serial = 0;

  get live(): LiveRun[] {
    return [...this.#runs].filter(({ ending }) => !ending);
  }

  get isEmpty(): boolean {
    return this.#runs.size === 0;
  }

  attach(session: Session | undefined): void {
    for (const run of this.#runs) {
      this.#session?.ctx?.ui.setWidget(run.key, undefined);
      run.shown = undefined;
    }
    this.#session = session;
  }

  start(launch: Launch, place: Place): LiveRun {
    const progress = new Progress("name" in launch ? launch.name : `resume ${launch.resume}`);
    const stop = new AbortController();
    const done = drive(launch, {
      place,
      progress,
      signal: stop.signal,
      ask: async (question, withdrawn) => this.#session?.ask(progress.heading, question, stop.signal, withdrawn),
    })
      .then((outcome) => endingOf(outcome, progress))
      .catch((error) => ({ notice: messageOf(error), level: "error" as const }))
      .then((ending) => {
        run.ending = ending;
        this.#update();
      });
    const run: LiveRun = { key: `workflow-${++this.#serial}`, progress, stop, done };
    this.#runs.add(run);
    this.#timer ??= setInterval(() => this.#update(), TICK_MS).unref();
    this.#update();
    return run;
  }

  async stopAll(): Promise<void> {
    for (const { stop } of this.#runs) stop.abort();
    await Promise.all([...this.#runs].map(({ done }) => done));
  }

  #update(): void {
    try {
      for (const run of this.#runs) this.#show(run);
    } catch {
      // A host may drop a session without a shutdown. Every use of it then throws, which in a timer would end the host.
      this.#session = undefined;
    }
    if (!this.isEmpty) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #show(run: LiveRun): void {
    const { pi, ctx } = this.#session ?? {};
    if (!pi || !ctx) return;
    const { key, ending, progress, stop } = run;
    // A message sent during a turn would steer the agent, and pay for a reply that nobody asked for.
    if (ending && ("notice" in ending || ctx.isIdle())) {
      this.#runs.delete(run);
      ctx.ui.setWidget(key, undefined);
      if ("notice" in ending) tell(ctx, plain(ending.notice), ending.level);
      else {
        const { outcome, details } = ending;
        const content = `The user ran the workflow ${details.heading}\n${outcomeText(outcome, progress.warnings)}`;
        pi.sendMessage({ customType: OUTCOME_MESSAGE, content, display: true, details });
        if (!ctx.hasUI) tell(ctx, [`run ${outcome.runId}`, ...details.steps, ...details.ending].join("\n"));
      }
      return;
    }
    const theme = process.stdout.isTTY ? ctx.ui.theme : undefined;
    const lines = ending
      ? [`workflow ${ending.details.heading} · ${ending.details.status} · ${ending.details.figures}`]
      : widgetLines(progress, stop.signal.aborted ? "stopping…" : undefined, theme);
    if (run.shown !== lines.join("\n")) ctx.ui.setWidget(key, lines);
    run.shown = lines.join("\n");
  }
}

function endingOf(outcome: Outcome | string, progress: Progress): LiveRun["ending"] {
  if (typeof outcome === "string") return { notice: handedOver(outcome)?.said ?? outcome, level: "info" };
  const cost = "cost" in outcome ? outcome.cost : progress.cost;
  const figures = [shortId(outcome.runId), elapsed(Date.now() - progress.startedAt), dollars(cost)].join(" · ");
  return { outcome, details: { ...progress.details(outcome), heading: oneLine(progress.heading), figures } };
}

export const renderOutcome: MessageRenderer<Posted> = ({ details }, { expanded }, theme) => {
  if (!details) return undefined;
  const heading = { text: `workflow ${details.heading} · ${details.figures}`, colour: "accent", whole: true } as const;
  return draw([heading, ...runRows(details, expanded)], theme, " ");
};
