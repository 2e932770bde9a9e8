import type { RunEvent } from "./events.ts";

type Line = Extract<RunEvent, { type: "phase" | "log" | "warning" }>;

/** Holds a script's lines back until a call really runs, so that a resume does not print old ones again. */
export class Progress {
  phase: string | null = null;
  #lines: Line[] = [];
  /** The phase of a call that got its saved result. If the next phase comes first, nothing ran in this one. */
  #replayed?: Line;
  readonly #emit: (line: Line) => void;

  constructor(emit: (line: Line) => void) {
    this.#emit = emit;
  }

  add(line: Line): void {
    if (line.type === "phase") {
      this.phase = line.title;
      if (this.#lines[0] === this.#replayed) this.#lines.shift();
    }
    this.#lines.push(line);
  }

  /** A call got its saved result. Only the phase still says something about what runs next. */
  skip(): void {
    const phase = this.#lines.findLast((line) => line.type === "phase");
    this.#replayed = phase;
    this.#lines = phase ? [phase] : [];
  }

  flush(): void {
    for (const line of this.#lines.splice(0)) this.#emit(line);
  }
}
