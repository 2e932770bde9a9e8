import type { RunEvent } from "@workflows/core";
import { clip, plain } from "../base/text.ts";
import { decisions, type Outcome, waysOn } from "./outcome.ts";

/** All that is drawn of a run. Pi saves it with the tool's result or the message, so a reload draws the same. */
export interface RunDetails {
  runId?: string;
  status: Outcome["status"] | "running";
  /** The newest stderr lines. */
  steps: string[];
  /** How many came before those. */
  earlier: number;
  /** The report, the error or the questions. */
  ending: string[];
}

// Every update carries the steps, so without limits a talkative run would cost the square of its output.
const KEPT = { steps: 200, stepLength: 500, endingLength: 20_000 };

/** Core's table of call kinds cannot be imported here, since core must not load into Pi. */
const TURN = "ask";

export const isWarning = (step: string): boolean => step.startsWith("warning: ");

/** What is known of a run so far, over all the attempts that one call or command makes. */
export class Progress {
  readonly startedAt: number = Date.now();
  runId?: string;
  /** The workflow and its title, once the run exists. */
  heading: string;
  cost: number | null = 0;
  asking: boolean = false;
  warnings: string[] = [];
  #steps: string[] = [];
  #count = 0;
  #repeatable: string[] = [];
  /** What each call does now. The one with the latest news comes last. */
  readonly #running = new Map<number, string>();
  readonly #queued = new Map<number, string>();

  constructor(heading: string) {
    this.heading = heading;
  }

  /** The command or the agent's tool that runs now. */
  get activity(): string | undefined {
    return [...this.#running.values()].at(-1);
  }

  /** How many turns wait for a concurrency slot. */
  get queued(): number {
    return this.#queued.size;
  }

  addLines(lines: readonly string[]): void {
    const steps = lines
      .filter((line) => line.trim())
      .map((line) => plain(clip(line, KEPT.stepLength)).replaceAll("\n", " "));
    while (steps.length > 0 && this.#repeatable.length > 0) {
      const at = this.#repeatable.indexOf(steps[0] as string);
      this.#repeatable = at < 0 ? [] : this.#repeatable.slice(at + 1);
      if (at >= 0) steps.shift();
    }
    this.#count += steps.length;
    this.#steps = [...this.#steps, ...steps].slice(-KEPT.steps);
    this.warnings = [...new Set([...this.warnings, ...steps.filter(isWarning)])].slice(0, 20);
  }

  /** A resume begins by printing again the lines that led up to where it goes on. */
  expectRepeats(): void {
    this.#repeatable = this.#steps;
  }

  addEvent(event: RunEvent): void {
    if (event.type === "run-started") {
      this.runId = event.runId;
      this.heading = event.title === event.workflow ? event.title : `${event.workflow} ${event.title}`;
    }
    if (event.type === "spend") this.cost = event.cost;
    if (!("id" in event) || event.type === "steered") return;
    const { id } = event;
    const waited = this.#queued.get(id);
    this.#queued.delete(id);
    this.#running.delete(id);
    if (event.type === "call-started") {
      (event.kind === TURN ? this.#queued : this.#running).set(id, `${event.kind} ${event.label}`);
    }
    if (event.type === "turn-started" && waited) this.#running.set(id, waited);
    if (event.type === "paused") this.#running.set(id, `waiting until ${new Date(event.until).toLocaleString()}`);
    if (event.type === "tool") this.#running.set(id, event.description);
  }

  details(outcome?: Outcome): RunDetails {
    const ending = outcome ? clip(endingOf(outcome).join("\n"), KEPT.endingLength) : "";
    return {
      runId: this.runId,
      status: outcome?.status ?? "running",
      steps: this.#steps,
      earlier: this.#count - this.#steps.length,
      ending: ending ? plain(ending).split("\n") : [],
    };
  }
}

function endingOf(outcome: Outcome): string[] {
  const resume = `/workflow resume ${outcome.runId}`;
  switch (outcome.status) {
    case "finished": {
      const { followUps = [], reason } = outcome.standing ?? {};
      const why = outcome.exitCode !== 0 && reason && !outcome.report.includes(reason) ? [`reason: ${reason}`] : [];
      return [...outcome.report, ...followUps.map((one) => `follow-up: ${one}`), ...why, ...decisions(outcome)];
    }
    case "failed": {
      const ways = waysOn(outcome).map(
        ({ purpose, command }) => `${purpose} with: /workflow ${command.slice("workflows ".length)}`,
      );
      const location = outcome.location ? [`  at ${outcome.location}`] : [];
      return [
        `failed: ${clip(outcome.error, 4000)}`,
        ...location,
        ...(ways.length > 0 ? ways : [`continue with: ${resume}`]),
      ];
    }
    case "waiting":
      return [...outcome.questions.map(({ question }) => `waiting: ${clip(question, 4000)}`), `answer with: ${resume}`];
    case "interrupted":
      return [`interrupted; continue with: ${resume}`];
  }
}
